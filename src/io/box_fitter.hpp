#pragma once

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"

namespace carom {

/// Makes a scene's box from what a frame says of it, and makes up the rest. The scene's own keys
/// win. The frame's radii must be settled.
class BoxFitter {
public:
    /// Takes the frame's lattice, if it has one.
    BoxFitter(LoadedScene& loaded, const ParticleFrame& frame, Notes& notes);

    /// Whether the frame leaves nothing to be made up from where its spheres are.
    [[nodiscard]] bool is_whole() const;
    /// Places a box without an origin, and gives it the sides that it lacks. `usual` is where the
    /// centres are in most frames.
    void complete(const Region& centers, const Region& usual);
    /// Puts walls clear of the spheres in place of bounds that only followed them.
    void open_shrink_wrapped_sides();
    /// Moves out the walls that a centre lies in or beyond.
    void move_walls_out(const Region& centers);

private:
    void center_lattice(const Region& usual);
    [[nodiscard]] double largest_diameter() const;
    [[nodiscard]] bool is_given() const;

    LoadedScene& loaded_;
    Box& box_;
    const ParticleFrame& frame_;
    Notes& notes_;
    bool is_tilted_;
    glm::bvec3 missing_sides_;
};

}  // namespace carom
