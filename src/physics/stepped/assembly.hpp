#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/large_array.hpp"
#include "physics/boundaries/boundary.hpp"
#include "physics/contact/impact_law.hpp"

namespace carom::stepped {

/// The neighbours are listed again before a sphere has used more than this share of its skin, which
/// leaves room for an impact to speed it up.
inline constexpr double usable_skin = 0.9;

/// A solid sphere's moment of inertia, over mass times the square of the radius.
inline constexpr double rim_inertia = 0.4;

/// A sphere's translation, in one cache line.
struct alignas(64) Body {
    Vec3 position{0};
    double radius = 0;
    Vec3 velocity{0};
    double inverse_mass = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(position, radius, velocity, inverse_mass);
    }
};

struct alignas(32) Spin {
    Vec3 rim{0};  ///< Angular velocity times radius.
    double inverse_radius = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(rim, inverse_radius);
    }
};

/// The sum of a sphere's lasting contacts. Between substeps, the force and the moment are kept as
/// the accelerations of its velocity and its rim.
struct alignas(64) Load {
    Vec3 force{0};
    double stiffness = 0;  ///< This and the damping limit the substep.
    Vec3 moment{0};        ///< Torque over radius.
    double damping = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(force, stiffness, moment, damping);
    }
};

/// The neighbour list holds for as long as a sphere's centre stays in this ball.
struct alignas(32) Skin {
    Vec3 center{0};
    double radius = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(center, radius);
    }
};

/// What the loops of a substep do not need of a sphere.
struct SphereDetails {
    double mass = 0;
    std::uint32_t row = 0;  ///< Its place in the output.
    int material = 0;
    glm::ivec3 image{0};
    glm::quat orientation{1, 0, 0, 0};
    double turned_until = 0;
    Vec3 calm_rim{0};  ///< When it became calm.
    double calm = 0;   ///< The share of the time that it must lie still before it may sleep.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(mass, row, material, image, orientation, turned_until, calm_rim, calm);
    }
};

enum class Rest : std::uint8_t {
    awake,
    /// Asleep, with a neighbour that is awake. Its load is watched, and it is integrated as if its
    /// contacts just held its weight, so that the neighbour sees it move as any sphere at rest
    /// does.
    pinned,
    asleep,
};

/// Two spheres, or a sphere and a ghost, that may touch before the list is made again.
struct NeighborPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::array<std::int8_t, 3> shift{};  ///< Periods to the image of `b`, or of its obstacle.

    [[nodiscard]] glm::ivec3 periods() const { return {shift[0], shift[1], shift[2]}; }
    [[nodiscard]] std::uint32_t other_than(std::uint32_t slot) const { return a ^ b ^ slot; }
    [[nodiscard]] bool wraps() const { return (shift[0] | shift[1] | shift[2]) != 0; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(a, b, shift);
    }
};

/// 0 or 1, from words that hold a bit for each pair.
[[nodiscard]] inline std::uint64_t bit_of(std::span<const std::uint64_t> words,
                                          std::uint32_t number) {
    return words[number / 64] >> number % 64 & 1U;
}

/// Calls `visit` with the place of each bit that is set, counting from `first`.
template <class Visit>
void visit_bits(std::uint64_t bits, std::size_t first, Visit visit) {
    for (; bits != 0; bits &= bits - 1)
        visit(static_cast<std::uint32_t>(first + std::countr_zero(bits)));
}

/// The point of a boundary that is nearest to one sphere. It has a slot of its own, as a body of no
/// size that nothing can move, so that one law serves spheres and boundaries alike.
struct alignas(64) Ghost {
    std::uint32_t boundary = 0;
    std::uint32_t part = geometry::whole;  ///< An obstacle that is not convex has several.
    Surface surface;
    // These follow from the rest, and are 0 unless its boundary spins.
    Vec3 spin{0};
    Vec3 torque{0};         ///< On it, against rolling and twisting.
    geometry::Hint hint{};  ///< It changes no result, so it is not saved.

    /// Then its boundary lies behind the plane that touches it here.
    [[nodiscard]] bool is_convex() const { return part == geometry::whole; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(boundary, part, surface.distance, surface.normal, surface.velocity);
    }
};

/// What a lasting contact carries from one substep to the next. `a` exerts these on `b`.
struct ContactState {
    double overlap = 0;
    /// The overlap at which its spring is slack. It is 0 unless the contact was there at the start.
    double rest_overlap = 0;
    double viscous = 0;  ///< The part of the normal force that relaxes.
    double normal = 0;   ///< The whole normal force.
    Vec3 shear{0};       ///< The force of the tangential spring.
    Vec3 torque{0};      ///< That of the spring against rolling and twisting.
    bool stuck = false;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(overlap, rest_overlap, viscous, normal, shear, torque, stuck);
    }
};

struct LastingContact {
    static constexpr std::uint32_t no_boundary = ~0U;

    NeighborPair pair;
    std::uint32_t number = 0;  ///< Of the pair.
    std::uint32_t boundary = no_boundary;
    ContactState state;
    std::uint32_t part = geometry::whole;
    bool is_summed = false;  ///< In `SleepingLoads`.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(pair, number, boundary, state, part, is_summed);
    }
};

/// The spheres by slot, and their neighbour list. Slots change when the list is made again.
struct Assembly {
    // The ghosts follow the spheres in these three.
    LargeArray<Body> bodies;
    LargeArray<Spin> spins;
    LargeArray<Load> loads;
    std::vector<Skin> skins;
    std::vector<SphereDetails> details;
    std::vector<Rest> rest;
    std::vector<std::uint32_t> integrated;    ///< The slots that are awake or pinned.
    std::vector<std::uint32_t> awake_ghosts;  ///< The numbers of those whose spheres are awake.
    /// By slot: the lowest slot that neighbour pairs join it to. Empty until sleep needs it.
    std::vector<std::uint32_t> islands;

    /// Those of two spheres, and then one for each ghost, which are in the order of `a`.
    std::vector<NeighborPair> pairs;
    std::vector<Ghost> ghosts;
    // For `pairs_at`.
    std::vector<std::uint32_t> first_pair;
    std::vector<std::uint32_t> pairs_of;
    /// Those of pairs that rest; and the others too, after `ContactSolver::unpack`.
    std::vector<LastingContact> contacts;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(details.size()); }
    [[nodiscard]] std::uint32_t sphere_pairs() const {
        return static_cast<std::uint32_t>(pairs.size() - ghosts.size());
    }
    /// In ascending order, so those with boundaries come last.
    [[nodiscard]] std::span<const std::uint32_t> pairs_at(std::uint32_t slot) const {
        return {pairs_of.data() + first_pair[slot], pairs_of.data() + first_pair[slot + 1]};
    }
    [[nodiscard]] bool is_asleep(std::uint32_t slot) const { return rest[slot] != Rest::awake; }
    [[nodiscard]] bool rests(const NeighborPair& pair) const {
        return is_asleep(pair.a) && (is_boundary(pair) || is_asleep(pair.b));
    }
    /// To be called when `rest` or the pairs have changed.
    void list_integrated() {
        integrated.clear();
        for (std::uint32_t slot = 0; slot < size(); ++slot) {
            if (rest[slot] != Rest::asleep) integrated.push_back(slot);
        }
        awake_ghosts.clear();
        for (std::uint32_t ghost = 0; ghost < ghosts.size(); ++ghost) {
            if (!is_asleep(pairs[sphere_pairs() + ghost].a)) awake_ghosts.push_back(ghost);
        }
    }

    /// With a wall or an obstacle.
    [[nodiscard]] bool is_boundary(const NeighborPair& pair) const { return pair.b >= size(); }
    [[nodiscard]] const Ghost& ghost_of(const NeighborPair& pair) const {
        return ghosts[pair.b - size()];
    }
    [[nodiscard]] Boundary boundary_of(const NeighborPair& pair, const World& world) const {
        const Ghost& ghost = ghost_of(pair);
        return {world, ghost.boundary, pair.periods(), ghost.part, ghost.hint};
    }
    /// What `a` touches, with a row for an id.
    [[nodiscard]] Partner partner_in(const NeighborPair& pair, const World& world) const {
        if (is_boundary(pair)) return boundary_of(pair, world).partner();
        return {Partner::Kind::sphere, details[pair.b].row};
    }
    [[nodiscard]] const ContactLaw& law_of(const NeighborPair& pair, const World& world) const {
        const int material = details[pair.a].material;
        return is_boundary(pair) ? boundary_of(pair, world).law(material)
                                 : world.laws.between(material, details[pair.b].material);
    }
    /// Its state is then to be filled in place, since copying one that has just been written
    /// stalls.
    ContactState& append_contact(std::uint32_t number, std::vector<LastingContact>& list) const {
        const NeighborPair& pair = pairs[number];
        LastingContact& contact = list.emplace_back();
        contact.pair = pair;
        contact.number = number;
        if (is_boundary(pair)) {
            contact.boundary = ghost_of(pair).boundary;
            contact.part = ghost_of(pair).part;
        }
        return contact.state;
    }

    /// What leads from `b` to the image that `a` sees. A ghost is there already.
    [[nodiscard]] Vec3 shift_of(const NeighborPair& pair, const Space& space) const {
        return is_boundary(pair) ? Vec3{0} : Vec3(pair.periods()) * space.size;
    }
    /// From the centre of `a` to that of `b`.
    [[nodiscard]] Vec3 offset_of(const NeighborPair& pair, const Space& space) const {
        return bodies[pair.b].position - bodies[pair.a].position + shift_of(pair, space);
    }
    /// Where a sphere would be after flying freely.
    [[nodiscard]] Vec3 position_after(std::uint32_t slot, double time, Vec3 gravity) const {
        return bodies[slot].position + time * (bodies[slot].velocity + gravity * (time / 2));
    }

    [[nodiscard]] glm::quat orientation_at(std::uint32_t slot, double time) const {
        return turned(details[slot].orientation, spins[slot].rim * spins[slot].inverse_radius,
                      time - details[slot].turned_until);
    }
    /// Its spin must have been about the same since the last call.
    void turn(std::uint32_t slot, double time) {
        details[slot].orientation = orientation_at(slot, time);
        details[slot].turned_until = time;
    }

    /// With its row for an id, and without its orientation.
    [[nodiscard]] Particle particle(std::uint32_t slot, Vec3 position, const Space& space) const {
        const SphereDetails& sphere = details[slot];
        const double radius = bodies[slot].radius;
        const glm::ivec3 crossed = space.wrap(position);
        return {.position = position,
                .velocity = bodies[slot].velocity,
                .spin = spins[slot].rim / radius,
                .radius = radius,
                .mass = sphere.mass,
                .id = sphere.row,
                .image = sphere.image + crossed,
                .material = sphere.material};
    }

    [[nodiscard]] std::size_t bytes() const {
        return bytes_in(bodies, spins, loads, skins, details, rest, integrated, awake_ghosts,
                        islands, pairs, ghosts, first_pair, pairs_of, contacts);
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(bodies, spins, loads, skins, details, rest, pairs, ghosts, first_pair, pairs_of,
                contacts);
    }
};

}  // namespace carom::stepped
