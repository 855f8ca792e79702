#pragma once

#include <filesystem>

#include "frames/frame.hpp"

namespace carom {

class Session;

/// Saves what a session shows, and knows which of its edits are not saved yet.
class Saver {
public:
    Saver(Session& session, std::string name);

    // These throw `Error`.
    void save_scene(const std::filesystem::path& file);
    void save_state(const std::filesystem::path& file);

    /// Of the file or preset that is open.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// With the camera as it is now.
    [[nodiscard]] Scene scene_to_save() const;
    [[nodiscard]] bool has_unsaved_edits() const;

    void on_new_document(std::string name);
    /// `last` is null for a document's first frame.
    void on_new_frame(const Frame* last);

private:
    /// What the last saving kept.
    struct Saved {
        std::uint64_t revision = 0;
        /// As in `Frame`. It is not known until the runner has answered that revision.
        std::optional<std::uint64_t> scene_edit = 0;
        std::uint64_t sphere_edit = 0;
        std::vector<double> edit_times;
    };

    /// Of what belongs to the window alone, and so is in no frame.
    void note_what_is_saved();

    Session& session_;
    std::string name_;
    Saved saved_;
    View saved_view_;  // Its controls, readouts and units are an author's work.
    std::vector<Keyframe> saved_keyframes_;
};

}  // namespace carom
