#pragma once

namespace footfall::server {

/// From now on, a log line that standard error cannot take at once is counted and dropped, so that
/// a stuck reader cannot stop the server. Call it before any other thread logs.
void never_wait_for_logs();

}  // namespace footfall::server
