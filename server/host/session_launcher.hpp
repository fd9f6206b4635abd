#pragma once

#include "server/control/registry.hpp"
#include "server/host/event_log.hpp"
#include "server/host/host.hpp"
#include "server/host/record_folder.hpp"
#include "server/host/workers.hpp"

namespace footfall::server {

/// Gives each of a hub's sessions what it needs: the scene, a recording, a worker and its lines in
/// the log. Only the hub's thread calls it, and it outlives the hub.
class SessionLauncher final : public HubEvents {
public:
    /// `recordings` may be null.
    SessionLauncher(std::shared_ptr<const Catalogue> catalogue, const HostOptions& options,
                    const BoundSocket& socket, std::unique_ptr<RecordFolder> recordings);

    /// Starts the sessions that a crash cut short, if asked to, and then makes room on the disk.
    void recover(Hub& hub);

    /// Gives a room the catalogue's version of its level, or logs why it cannot.
    void reload(Room& room);

    /// Once the hub has ended its sessions, waits for the workers and for the disk.
    void finish();

    void add_figures_to(HostStatus& status, const Hub& hub, Detail detail) const;

    EventLog& log() { return log_; }
    /// Null unless the control routes are on.
    Registry* registry() const { return registry_.get(); }

    /// How to start a session that a backend has ordered.
    RoomPlan plan_for(const Match& match, const Venue& venue, const std::string& level_file,
                      Table params);

    // Any thread may call these two.
    std::shared_ptr<const Catalogue> catalogue() const;
    void set_catalogue(std::shared_ptr<const Catalogue> catalogue);

private:
    RoomPlan completed(RoomPlan plan);

    transport::Reason bars(const std::string& session) override;
    RoomPlan plan(const std::string& session) override;
    void started(const std::shared_ptr<Room>& room) override;
    void ended(const std::shared_ptr<Room>& room, Ending ending) override;
    void departed(const Room& room, const Standing& standing) override;
    void joined(const transport::Identity& identity, const transport::Address& from) override;
    void left(const transport::Identity& identity, transport::Reason reason) override;
    void refused(const transport::Address& from, transport::Reason reason) override;
    void dropped(const transport::Address& from, transport::Drop drop) override;
    void noted(const std::string& session, const LogNote& note) override;

    const HostOptions& options_;
    std::unique_ptr<RecordFolder> recordings_;  ///< Outlives the workers, whose rooms write to it.
    std::unique_ptr<Registry> registry_;
    mutable std::mutex catalogue_mutex_;
    std::shared_ptr<const Catalogue> catalogue_;
    EventLog log_;
    SessionStats ended_sessions_;
    WorkerPool workers_;
};

}  // namespace footfall::server
