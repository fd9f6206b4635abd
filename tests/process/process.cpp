#include "tests/process/process.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <stdexcept>
#include <thread>

namespace footfall::test {
namespace {

std::vector<std::string> child_environment(const Launch& launch) {
    std::vector<std::string> variables;
    for (char** inherited = environ; *inherited != nullptr; ++inherited) {
        const std::string variable = *inherited;
        if (!variable.starts_with("FOOTFALL_") &&
            !launch.environment.contains(variable.substr(0, variable.find('=')))) {
            variables.push_back(variable);
        }
    }
    for (const auto& [name, value] : launch.environment) {
        variables.push_back(std::string{name}.append("=").append(value));
    }
    return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::optional<std::string> rest_of_line(const std::string& stream, std::string_view text) {
    const std::size_t found = stream.find(text);
    const std::size_t end = stream.find('\n', found);
    if (end == std::string::npos) {
        return std::nullopt;
    }
    return stream.substr(found + text.size(), end - found - text.size());
}

bool can_bind(int type, std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int handle = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    const bool bound = bind(handle, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    close(handle);
    return bound;
}

}  // namespace

Process::Process(const std::filesystem::path& program, const Arguments& arguments,
                 const Launch& launch)
    : timeout_{launch.timeout} {
    // All is prepared first, because a child of a process with threads may not allocate.
    Arguments words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<std::string> variables = child_environment(launch);
    const std::vector<char*> argv = null_terminated(words);
    const std::vector<char*> envp = null_terminated(variables);
    const std::filesystem::path out_file = streams_.write("out", "");
    const std::filesystem::path err_file = streams_.write("err", "");

    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error{"cannot start " + program.string()};
    }
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(open(out_file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
        dup2(open(err_file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
        if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
            execvpe(argv[0], argv.data(), envp.data());
        }
        _exit(127);
    }
}

Process::~Process() {
    if (running()) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

void Process::signal(int number) {
    if (running()) {
        kill(id_, number);
    }
}

Finished Process::wait() {
    const auto ended = [this] { return !running(); };
    while (!eventually(ended, timeout_)) {
        signal(SIGKILL);
    }
    return {status_.value(), out(), err()};
}

std::string Process::out() const {
    return contents_of(streams_.path() / "out");
}

std::string Process::err() const {
    return contents_of(streams_.path() / "err");
}

std::optional<std::string> Process::wait_for(std::string_view text) {
    std::optional<std::string> rest;
    eventually(
        [&] {
            const bool ended = !running();
            rest = rest_of_line(err(), text);
            rest = rest ? rest : rest_of_line(out(), text);
            return rest || ended;
        },
        timeout_);
    return rest;
}

Process start_footfall(const Arguments& arguments, const Launch& launch) {
    return {built_path("footfall"), arguments, launch};
}

Finished run_footfall(const Arguments& arguments, const Launch& launch) {
    return start_footfall(arguments, launch).wait();
}

bool eventually(const std::function<bool()>& condition, std::chrono::seconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return true;
}

std::string free_address() {
    std::random_device random;
    for (int attempt = 0; attempt < 1000; ++attempt) {
        const auto port = static_cast<std::uint16_t>(10000 + (random() % 17000));
        if (can_bind(SOCK_DGRAM, port) && can_bind(SOCK_STREAM, port)) {
            return "127.0.0.1:" + std::to_string(port);
        }
    }
    throw std::runtime_error{"no port is free"};
}

}  // namespace footfall::test
