#pragma once

#include "viewer/dialogs/folder_listing.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// A folder's contents, and a field for a name or a whole path.
class FileBrowser {
public:
    /// Shows the last folder afresh, or at first the one that `file` is in.
    void start(const std::filesystem::path& file, const std::string& name);
    /// Returns whether a file was chosen, by Enter or a double click. Its widgets' names start
    /// with `prefix`.
    bool draw(Widgets& widgets, const std::string& prefix);
    /// Goes into the folder that the field names, or returns true if it names a file.
    bool confirm();

    /// Empty while the field is.
    [[nodiscard]] std::filesystem::path path() const;

    /// Shown beneath the field, until that changes.
    std::string problem;

private:
    void enter(const std::filesystem::path& folder);
    void set_name(const std::string& name);
    bool draw_folder(Widgets& widgets, const std::string& prefix);
    bool draw_entry(const FolderEntry& entry, int place, Widgets& widgets,
                    const std::string& prefix);

    std::filesystem::path folder_;
    std::vector<FolderEntry> entries_;
    std::vector<char> name_ = std::vector<char>(128U << 10U);  // A link may be that long.
    std::string suggestion_;
    bool wants_focus_ = false;
    bool is_fresh_ = false;  // The list is yet to be scrolled to its top.
};

}  // namespace carom
