#pragma once

#include <optional>

#include "io/formats/frame_writers.hpp"
#include "io/note_log.hpp"

namespace carom {

/// Saves spheres in the format that a file's extension names. It opens the file at once, so that a
/// bad name is found before a long run and not after it.
class StateWriter {
public:
    enum class Format { scene, xyz, dump, data, csv, tsv };

    explicit StateWriter(const std::filesystem::path& file);

    /// Whether the format that the name picks holds more than one frame.
    [[nodiscard]] static bool takes_frames(const std::filesystem::path& file);
    [[nodiscard]] std::size_t frames() const { return frames_; }

    /// A scene file takes one state, along with the title, seed and view of `recipe`.
    void write(const Snapshot& snapshot, const Scene& recipe);
    void sync();
    void commit();
    /// Commits the whole frames under another name, even after a failure.
    void keep_frames_as(const std::filesystem::path& name);
    /// What was set aside, and what the format could not hold, since the last call. No note comes
    /// twice.
    [[nodiscard]] Notes take_notes() { return notes_.take(); }

private:
    void write_scene(const Snapshot& snapshot, const Scene& recipe, Notes& notes);

    std::filesystem::path name_;
    Format format_;
    bool takes_frames_ = takes_frames(name_);
    SafeFile file_;
    std::optional<SafeFile> companion_;
    TableWriter table_;
    std::size_t frames_ = 0;
    NoteLog notes_;
};

}  // namespace carom
