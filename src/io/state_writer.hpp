#pragma once

#include <optional>

#include "base/saved_fields.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/formats/gsd_writer.hpp"
#include "io/formats/pvd_writer.hpp"
#include "io/meshes.hpp"
#include "io/note_log.hpp"
#include "io/scene_saver.hpp"

namespace carom {

/// The snapshot's rules and time, with the title, seed and view of `recipe`, and no spheres.
[[nodiscard]] Scene scene_of_state(const Snapshot& snapshot, const Scene& recipe);

/// Saves spheres in the format that a file's extension names. It opens the file at once, so that a
/// bad name is found before a long run and not after it.
class StateWriter {
public:
    enum class Format { scene, carom, xyz, dump, data, csv, tsv, gsd, vtp, pvd };

    /// What the next frame depends on.
    struct Progress {
        std::uint64_t frames = 0;
        TableWriter table;
        GsdWriter gsd;
        PvdWriter pvd;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(frames, table, gsd, pvd);
        }
    };

    explicit StateWriter(const std::filesystem::path& file) : StateWriter(file, std::nullopt, {}) {}
    /// Goes on with the frames that a run had written, if there are `remains` of them.
    StateWriter(const std::filesystem::path& file, const std::optional<SafeFile::Remains>& remains,
                const Progress& progress);

    /// Whether the format that the name picks holds more than one frame.
    [[nodiscard]] static bool takes_frames(const std::filesystem::path& file);
    [[nodiscard]] bool takes_run() const { return format_ == Format::carom; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] SafeFile& file() { return file_; }
    [[nodiscard]] const SafeFile& file() const { return file_; }

    /// A `.toml` or `.carom` file takes one state, along with the title, seed and view of `recipe`.
    /// The latter also takes the engine's `saved_fields`.
    void write(const Snapshot& given, const Scene& recipe, SavedFields run = {});
    void sync();
    void commit();
    /// Commits the whole frames under another name, even after a failure.
    void keep_frames_as(const std::filesystem::path& name);
    /// What was set aside, and what the format could not hold, since the last call. No note comes
    /// twice.
    [[nodiscard]] Notes take_notes() { return notes_.take(); }

private:
    [[nodiscard]] Scene scene_without_spheres(const Snapshot& snapshot, const Scene& recipe) const;
    void write_scene(const Snapshot& snapshot, const Scene& recipe, Notes& notes);

    std::filesystem::path name_;
    Format format_;
    bool takes_frames_ = takes_frames(name_);
    SafeFile file_;
    SceneSaver scene_saver_{name_};
    MeshKeeper mesh_keeper_{name_};
    Progress progress_;
    bool spares_checkpoint_ = false;  ///< Only a run's own next checkpoint may replace one.
    NoteLog notes_;
};

}  // namespace carom
