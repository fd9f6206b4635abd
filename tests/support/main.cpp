// The entry of every test program. It fails a run in which nothing was checked, and reports a skip
// only if all that did run has passed.

#define DOCTEST_CONFIG_IMPLEMENT
#include <iostream>

#include <doctest/doctest.h>

#include "tests/support/files.hpp"

namespace {

/// What CTest and tools/test take for a skip.
constexpr int skipped_status = 77;

struct Tally {
    bool skipped = false;
    bool checked_nothing = false;
};

/// Static, because doctest constructs its listeners itself.
Tally& tally() {
    static Tally instance;
    return instance;
}

struct TallyListener : doctest::IReporter {
    explicit TallyListener(const doctest::ContextOptions& /*options*/) {}

    void test_run_end(const doctest::TestRunStats& stats) override {
        tally().checked_nothing = stats.numAsserts == 0;
    }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_case_start(const doctest::TestCaseData& /*test*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*assertion*/) override {}
    void log_message(const doctest::MessageData& /*message*/) override {}
};

}  // namespace

void footfall::test::skip(std::string_view reason) {
    std::cout << "SKIPPED: " << reason << '\n';
    tally().skipped = true;
}

int main(int argc, char** argv) {
    doctest::registerReporter<TallyListener>("tally", 0, false);
    if (const int status = doctest::Context{argc, argv}.run(); status != 0) {
        return status;
    }
    if (tally().skipped) {
        return skipped_status;
    }
    if (tally().checked_nothing) {
        std::cerr << "No test matched, or those that did asserted nothing.\n";
        return 1;
    }
    return 0;
}
