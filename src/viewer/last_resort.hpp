#pragma once

#include <functional>

namespace carom {

/// Does something if its scope is cut short: by an exception, or by Xlib, which calls `exit` when
/// the display goes away. Only one may exist at a time.
class LastResort {
public:
    explicit LastResort(std::function<void()> action);
    LastResort(const LastResort&) = delete;
    LastResort& operator=(const LastResort&) = delete;
    ~LastResort();

private:
    void act() const noexcept;

    std::function<void()> action_;
};

}  // namespace carom
