#include "viewer/state/new_file.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "io/safe_file.hpp"
#include "platform/browser.hpp"

namespace carom {

std::filesystem::path new_name(const std::string& stem, std::string_view extension) {
    std::string name = fmt::format("{}{}", stem, extension);
    for (int copy = 2; exists(std::filesystem::symlink_status(name)); ++copy)
        name = fmt::format("{}-{}{}", stem, copy, extension);
    return name;
}

void notify_of_saving(const std::filesystem::path& file, Session& session) {
    session.notify(tr("Saved {}", (Browser::present ? file : absolute(file)).string()));
}

void save_under_new_name(const std::string& stem, std::string_view extension,
                         std::string_view content, Session& session) try {
    const std::filesystem::path name = new_name(stem, extension);
    for (const std::string& note : save_file(name, content)) session.notify(note);
    notify_of_saving(name, session);
} catch (const std::runtime_error& error) {
    session.notify(error.what(), true);
}

}  // namespace carom
