#include "viewer/last_resort.hpp"

#include <cstdlib>
#include <exception>

namespace carom {
namespace {

const LastResort* present_resort = nullptr;

}  // namespace

LastResort::LastResort(std::function<void()> action) : action_(std::move(action)) {
    present_resort = this;
    std::atexit([] {
        if (!present_resort) return;
        present_resort->act();
        // Other threads still run, so nothing may be torn down.
        std::_Exit(EXIT_FAILURE);
    });
}

LastResort::~LastResort() {
    present_resort = nullptr;
    if (std::uncaught_exceptions() > 0) act();
}

void LastResort::act() const noexcept {
    try {
        action_();
    } catch (const std::exception&) {
        return;  // The failure that brought us here is the one to report.
    }
}

}  // namespace carom
