#pragma once

#include "io/importer.hpp"
#include "io/load.hpp"

namespace carom {

/// A particle file to look at, frame by frame. Opening it reads only as far as its first frame, and
/// memory holds no frame. It is for one thread at a time.
class Trajectory {
public:
    /// `recipe` imports the file, and its keys win over the file's.
    explicit Trajectory(LoadedScene recipe, ReadProgress progress = {});

    /// Finds the frames in a few more megabytes, and returns whether the file has ended. If it
    /// throws, the frames found so far are still good.
    bool index_more() { return file_.index_more(); }
    [[nodiscard]] bool is_indexed() const { return file_.is_indexed(); }
    [[nodiscard]] double indexed_share() const { return file_.indexed_share(); }
    /// Those found so far: at least one.
    [[nodiscard]] std::size_t frames() const { return file_.frames(); }
    /// The place of a frame as `--frame` names it, indexing as far as that takes.
    [[nodiscard]] std::size_t find(std::int64_t frame) { return file_.find(frame); }
    /// The frame that the recipe names.
    [[nodiscard]] std::size_t chosen_frame() { return find(recipe_.scene.imported->frame); }

    /// What the file holds, unmoved. Its time is the file's, or else its step or its place.
    [[nodiscard]] Snapshot snapshot(std::size_t frame);
    /// The recipe with the box and the columns of a snapshot, but no spheres: enough for a camera
    /// and a panel, even where the frame cannot be simulated.
    [[nodiscard]] LoadedScene scene_around(const Snapshot& snapshot) const;
    /// The scene that simulates a frame. Throws `Error` for one that cannot be, such as a tilted
    /// one, and `RadiusNeeded` for one without radii.
    [[nodiscard]] LoadedScene scene(std::size_t frame);
    /// Sets `import.radius` in the recipe, or removes it. Throws `Error` for what is no radius.
    void set_radius(std::optional<double> radius);

    /// What was assumed or dropped since the last call. No note comes twice.
    [[nodiscard]] Notes take_notes();
    /// Called often while reading. It may throw to cancel, which leaves this object sound.
    void set_progress(ReadProgress progress) { file_.set_progress(std::move(progress)); }
    [[nodiscard]] ParticleFile& file() { return file_; }
    [[nodiscard]] const LoadedScene& recipe() const { return recipe_; }

private:
    [[nodiscard]] LoadedScene scene_keeping_color(const Snapshot& snapshot) const;

    LoadedScene recipe_;
    ParticleFile file_;
    std::optional<Survey> survey_;
    std::optional<Import> shown_import_;     // With what showing a frame has settled.
    std::vector<Obstacle> shown_obstacles_;  // Their meshes serve the next frame too.
    NoteLog notes_;
    bool validated_ = false;
};

/// Null unless `source` is a particle file, and `options` add no spheres and ask for no packing or
/// temperature: those take `load` and a simulation.
[[nodiscard]] std::unique_ptr<Trajectory> open_trajectory(const std::filesystem::path& source,
                                                          const LoadOptions& options = {});

}  // namespace carom
