#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/large_array.hpp"
#include "physics/boundaries/boundary.hpp"

namespace carom::stepped {

/// Overlap, in radii, that is not pushed out. It keeps a resting contact from flickering.
inline constexpr double slop = 1e-4;

/// The pairs are made again before a sphere has used more than this share of its skin, which
/// leaves room for an impact to speed it up.
inline constexpr double usable_skin = 0.8;

/// All that contacts change, in one cache line.
struct alignas(64) Motion {
    Vec3 velocity{0};
    double inverse_mass = 0;
    Vec3 rim{0};         ///< Spin times radius.
    double pressed = 0;  ///< Above 0 once a lasting contact has pushed it in this substep.
};

struct alignas(32) Place {
    Vec3 position{0};
    double radius = 0;
};

/// A sphere's free flight through a substep, in one cache line.
struct alignas(64) Course {
    Vec3 position{NAN};
    double radius = 0;
    Vec3 velocity{0};
    double support = 0;  ///< 1 if it is `supported`.
};

/// The rest of a sphere's state.
struct Grain {
    double mass = 0;
    std::uint32_t index = 0;  ///< Its lasting place in the output.
    int material = 0;
    glm::ivec3 image{0};
    glm::quat orientation{1, 0, 0, 0};
    double turned_until = 0;
    Vec3 calm_rim{0};  ///< When it became calm.
    double calm = 0;   ///< The share of the time that it must lie still before it may sleep.
};

/// Bits of a sphere's status.
enum Status : std::uint8_t {
    supported = 1,  ///< A lasting contact pressed on it in the last substep.
    asleep = 2,
};

/// Two spheres, or a sphere and a boundary, that may touch before the list is made again.
struct NeighborPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;  ///< The walls follow the spheres, and the obstacles follow the walls.
    std::array<std::int8_t, 3> shift{};  ///< Periods to the image of `b`.

    [[nodiscard]] glm::ivec3 periods() const { return {shift[0], shift[1], shift[2]}; }
    [[nodiscard]] bool wraps() const { return (shift[0] | shift[1] | shift[2]) != 0; }
};

/// The forces that a lasting contact carries from one substep to the next. `a` exerts them on `b`.
struct alignas(32) Load {
    double normal = 0;
    Vec3 friction{0};
};

/// The spheres, by slot, and the pairs between them. Slots change when the pairs are made again.
struct Grains {
    std::vector<Place> places;
    LargeArray<Motion> motions;  ///< Followed by the boundaries, which nothing can move.
    LargeArray<Course> courses;  ///< Likewise; a boundary's is nowhere.
    std::vector<Grain> details;
    std::vector<std::uint8_t> status;  ///< Followed by the boundaries, always 0.

    std::vector<NeighborPair> pairs;
    std::vector<Load> loads;    ///< Current only for sleepers, or after `Contacts::unpack`.
    std::vector<Vec3> torques;  ///< Beside the loads, or empty if nothing resists rolling.
    // For `pairs_at`.
    std::vector<std::uint32_t> first_pair;
    std::vector<std::uint32_t> pairs_of;
    /// The pairs hold for as long as each centre stays in its ball here.
    std::vector<Place> skins;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places.size()); }
    [[nodiscard]] std::span<const std::uint32_t> pairs_at(std::uint32_t slot) const {
        return {pairs_of.data() + first_pair[slot], pairs_of.data() + first_pair[slot + 1]};
    }
    /// With a wall or an obstacle.
    [[nodiscard]] bool is_boundary(const NeighborPair& pair) const { return pair.b >= size(); }
    [[nodiscard]] Boundary boundary_of(const NeighborPair& pair, const World& world) const {
        return {world, pair.b - size(), pair.periods()};
    }
    /// What `a` touches, with a row for an id.
    [[nodiscard]] Partner partner_in(const NeighborPair& pair, const World& world) const {
        if (is_boundary(pair)) return boundary_of(pair, world).partner();
        return {Partner::Kind::sphere, details[pair.b].index};
    }
    [[nodiscard]] bool is_asleep(std::uint32_t slot) const { return (status[slot] & asleep) != 0; }

    [[nodiscard]] const ContactLaw& law_of(const NeighborPair& pair, const World& world) const {
        const int material = details[pair.a].material;
        return is_boundary(pair) ? boundary_of(pair, world).law(material)
                                 : world.laws.between(material, details[pair.b].material);
    }
    /// With its index for an id, and without its orientation.
    [[nodiscard]] Particle particle(std::uint32_t slot, Vec3 position, const Space& space) const {
        const Grain& grain = details[slot];
        const double radius = places[slot].radius;
        const glm::ivec3 crossed = space.wrap(position);
        return {.position = position,
                .velocity = motions[slot].velocity,
                .spin = motions[slot].rim / radius,
                .radius = radius,
                .mass = grain.mass,
                .id = grain.index,
                .image = grain.image + crossed,
                .material = grain.material};
    }

    /// Where a sphere would be after flying freely.
    [[nodiscard]] Vec3 position_after(std::uint32_t slot, double time, Vec3 gravity) const {
        return places[slot].position + time * (motions[slot].velocity + gravity * (time / 2));
    }
};

/// From the centre of `a` to that of `b`.
[[nodiscard]] inline Vec3 offset_of(const NeighborPair& pair, const std::vector<Place>& places,
                                    const Space& space) {
    return places[pair.b].position - places[pair.a].position + Vec3(pair.periods()) * space.size;
}

}  // namespace carom::stepped
