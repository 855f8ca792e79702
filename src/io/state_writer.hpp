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

    /// Where a scene file keeps the spheres that it does not hold itself.
    [[nodiscard]] static std::filesystem::path companion_of(const std::filesystem::path& scene);

    [[nodiscard]] bool holds_frames() const {
        return format_ != Format::scene && format_ != Format::data;
    }

    /// A scene file takes one state, along with the title, seed and view of `recipe`.
    void write(const Snapshot& snapshot, const Scene& recipe);
    void sync();
    void commit();
    /// What the format could not hold, since the last call. No note comes twice.
    [[nodiscard]] Notes take_notes() { return notes_.take(); }

private:
    void write_scene(const Snapshot& snapshot, const Scene& recipe, Notes& notes);

    std::filesystem::path name_;
    Format format_;
    SafeFile file_;
    std::optional<SafeFile> companion_;
    TableWriter table_;
    std::size_t frames_ = 0;
    NoteLog notes_;
};

}  // namespace carom
