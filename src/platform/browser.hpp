#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "base/stepped_by.hpp"

namespace carom {

/// What a browser does for the viewer in place of folders. There, the working folder is in memory:
/// the files that the user picks appear in it, and each file that is saved in it is downloaded.
class Browser {
public:
    /// Null on the desktop.
    static inline Browser* present = nullptr;

    virtual ~Browser() = default;

    /// Whether a finger was used last, and not a mouse or a keyboard.
    [[nodiscard]] virtual bool is_touched() const = 0;
    /// Opens its picker. The answer comes later, as a dropped file.
    virtual void pick_files() = 0;
    /// Keeps files that have just been saved from being downloaded.
    virtual void hold_back(std::span<const std::filesystem::path> files) = 0;
    /// Ends the address with `fragment`, and copies it. Returns whether the page is on a host,
    /// where others can follow that link.
    virtual bool copy_link(const std::string& fragment) = 0;
    /// Downloads a copy of the page that holds these files, and opens the first.
    virtual void save_page(const std::string& name,
                           std::span<const std::filesystem::path> files) = 0;
};

[[nodiscard]] inline SteppedBy workers_stepped_by() {
    return Browser::present ? SteppedBy::caller : SteppedBy::own_thread;
}

}  // namespace carom
