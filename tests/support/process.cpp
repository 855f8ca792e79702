#include "support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace carom::test {

Process::Process(const Words& command, const std::filesystem::path& folder) {
    Words words = command;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const std::string out = streams_ / "out";
    const std::string err = streams_ / "err";
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
    if (id_ > 0) return;
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(creat(out.c_str(), 0600), STDOUT_FILENO);
    dup2(creat(err.c_str(), 0600), STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(127);
}

Process::~Process() {
    signal(SIGTERM);
    wait();
}

bool Process::running() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    return !status_;
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

Outcome Process::wait() {
    while (!eventually([&] { return !running(); })) signal(SIGKILL);
    return {status_.value_or(-SIGKILL), streams_.read("out"), streams_.read("err")};
}

Words carom_command(const std::string& arguments, Words launcher) {
    launcher.emplace_back(CAROM_PROGRAM);
    for (const std::string& word : split(arguments, ' ')) launcher.push_back(word);
    return launcher;
}

Outcome run_carom(const std::string& arguments, const Folder& folder, Words launcher) {
    return Process(carom_command(arguments, std::move(launcher)), folder.path()).wait();
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 120s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(3ms);
    }
    return true;
}

}  // namespace carom::test
