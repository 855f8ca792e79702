#include "physics/stepped/ghosts.hpp"
#include <utility>

#include "base/hot.hpp"
#include "physics/stepped/seams.hpp"

namespace carom::stepped {
namespace {

using geometry::assign;

/// An obstacle is asked about so many ghosts at once.
constexpr std::size_t most_probes = 64;
/// With fewer ghosts to place than this, waking the threads takes longer than they save.
constexpr std::size_t least_shared_on_walls = 8192;
constexpr std::size_t least_shared_on_obstacles = 768;

class GhostPlacer {
public:
    GhostPlacer(Assembly& assembly, const World& world, double elapsed, bool places_sleepers)
        : assembly_(assembly),
          world_(world),
          pairs_(std::span(assembly.pairs).subspan(assembly.sphere_pairs())),
          elapsed_(elapsed),
          places_sleepers_(places_sleepers) {
        for (std::uint32_t number = 0; number < Wall::count; ++number) {
            const Boundary wall(world, number);
            planes_[number] = {wall.surface(Vec3{0}, 0), Vec3{0}};
            planes_[number].mean_velocity =
                planes_[number].at_origin.velocity - wall.acceleration(Vec3{0}) * (elapsed / 2);
        }
    }

    void place_all(const Workers& workers) const {
        const std::size_t least =
            world_.obstacles.empty() ? least_shared_on_walls : least_shared_on_obstacles;
        if (workers.count() == 1 || estimate_count() < least) return place(0, pairs_.size());
        const auto place_chunk = [&](std::size_t first, std::size_t end) {
            place(next_sphere(first), next_sphere(end));
        };
        workers.for_each_chunk(pairs_.size(), place_chunk, least / 4);
    }

private:
    struct Plane {
        Surface at_origin;
        Vec3 mean_velocity{0};
    };

    [[nodiscard]] bool is_due(const NeighborPair& pair) const {
        return !assembly_.is_asleep(pair.a) || places_sleepers_;
    }

    /// Of the ghosts that are due.
    [[nodiscard]] std::size_t estimate_count() const {
        constexpr std::size_t stride = 32;
        std::size_t count = 0;
        for (std::size_t i = 0; i < pairs_.size(); i += stride)
            count += is_due(pairs_[i]) ? stride : 0;
        return count;
    }

    /// The first ghost from this one on that is the first of its sphere.
    [[nodiscard]] std::size_t next_sphere(std::size_t ghost) const {
        while (ghost > 0 && ghost < pairs_.size() && pairs_[ghost].a == pairs_[ghost - 1].a)
            ++ghost;
        return ghost;
    }

    /// These must be all the ghosts of their spheres.
    void place(std::size_t first, std::size_t end) const {
        if (world_.obstacles.empty()) return place_on_walls(first, end);
        place_on_any(first, end);
        const auto start = assembly_.sphere_pairs();
        std::vector<OverlapShare> scratch;
        for (std::size_t i = first; i + 1 < end; ++i) {
            if (pairs_[i].a != pairs_[i + 1].a || !is_due(pairs_[i])) continue;
            const std::size_t own = std::exchange(i, next_sphere(i + 1) - 1);
            share_overlaps(assembly_, world_, static_cast<std::uint32_t>(start + own),
                           static_cast<std::uint32_t>(start + i + 1), scratch);
        }
    }

    CAROM_HOT void place_on_walls(std::size_t first, std::size_t end) const {
        for (std::size_t i = first; i < end; ++i) {
            if (is_due(pairs_[i])) place_on_wall(pairs_[i], assembly_.ghosts[i]);
        }
    }

    CAROM_HOT void place_on_any(std::size_t first, std::size_t end) const {
        std::array<std::size_t, most_probes> waiting;  // Ghosts of one obstacle.
        std::size_t count = 0;
        for (std::size_t i = first; i < end; ++i) {
            if (!is_due(pairs_[i])) continue;
            Ghost& ghost = assembly_.ghosts[i];
            if (ghost.boundary < Wall::count) {
                place_on_wall(pairs_[i], ghost);
                continue;
            }
            if (count == most_probes ||
                (count > 0 && ghost.boundary != assembly_.ghosts[waiting[0]].boundary))
                place_on_obstacle(std::span(waiting).first(std::exchange(count, 0)));
            waiting[count++] = i;
        }
        if (count > 0) place_on_obstacle(std::span(waiting).first(count));
    }

    void place_on_wall(const NeighborPair& pair, Ghost& ghost) const {
        const auto& [at_origin, mean_velocity] = planes_[ghost.boundary];
        ghost.surface = at_origin;
        const double distance = ghost.surface.distance =
            at_origin.distance - dot(at_origin.normal, assembly_.bodies[pair.a].position);
        move_body(pair, distance, at_origin.normal, mean_velocity);
    }

    /// As `Boundary::surface` and `Boundary::acceleration`, for ghosts of one obstacle.
    void place_on_obstacle(std::span<const std::size_t> ghosts) const {
        const Obstacles& obstacles = world_.obstacles;
        const std::uint32_t boundary = assembly_.ghosts[ghosts.front()].boundary;
        const std::uint32_t number = boundary - Wall::count;
        const Obstacles::Pose& pose = obstacles.pose(number);
        std::array<Vec3, most_probes> offsets;
        std::array<geometry::Probe, most_probes> probes;
        for (std::size_t i = 0; i < ghosts.size(); ++i) {
            const NeighborPair& pair = pairs_[ghosts[i]];
            Ghost& ghost = assembly_.ghosts[ghosts[i]];
            const Vec3 offset = obstacles.offset_of({number, pair.periods()}, pose,
                                                    assembly_.bodies[pair.a].position);
            assign(offsets[i], offset);
            assign(probes[i].point, offset * pose.rotation);
            probes[i].part = ghost.part;
            probes[i].hint = &ghost.hint;
        }
        follow(obstacles.form(number), std::span(probes).first(ghosts.size()));

        const Drive* const drive = world_.drives.of(boundary);
        for (std::size_t i = 0; i < ghosts.size(); ++i) {
            Ghost& ghost = assembly_.ghosts[ghosts[i]];
            const double distance = ghost.surface.distance = probes[i].clearance.distance;
            const Vec3 outward = obstacles.from_own(pose, probes[i].clearance.normal);
            assign(ghost.surface.normal, -outward);
            if (!drive) {
                move_body(pairs_[ghosts[i]], distance, -outward, Vec3{0});
                continue;
            }
            const Kinematics& now = drive->now();
            const Vec3 arm = offsets[i] - outward * distance;
            const Vec3 velocity = now.velocity_at(arm, outward);
            assign(ghost.surface.velocity, velocity);
            ghost.spin = now.spin;
            ghost.torque = Vec3{0};
            move_body(pairs_[ghosts[i]], distance, -outward,
                      velocity - now.acceleration_at(arm) * (elapsed_ / 2));
        }
    }

    void move_body(const NeighborPair& pair, double distance, const Vec3& normal,
                   const Vec3& velocity) const {
        const Body& sphere = assembly_.bodies[pair.a];
        Body& body = assembly_.bodies[pair.b];
        // Even a centre that is past the surface must be pushed back.
        assign(body.position, sphere.position + normal * std::max(distance, 1e-3 * sphere.radius));
        assign(body.velocity, velocity);
        assembly_.loads[pair.b] = {};
    }

    Assembly& assembly_;
    const World& world_;
    std::span<const NeighborPair> pairs_;  // By ghost.
    std::array<Plane, Wall::count> planes_;
    double elapsed_;
    bool places_sleepers_;
};

}  // namespace

void place_ghosts(Assembly& assembly, const World& world, const Workers& workers, double elapsed) {
    if (!assembly.ghosts.empty()) GhostPlacer(assembly, world, elapsed, false).place_all(workers);
}

void place_new_ghosts(Assembly& assembly, const World& world, const Workers& workers) {
    std::fill(assembly.bodies.begin() + assembly.size(), assembly.bodies.end(), Body{});
    GhostPlacer(assembly, world, 0, true).place_all(workers);
}

void BoundaryLoads::add_awake(const Assembly& assembly) {
    BoundaryLoads sums = std::move(*this);  // Those of a local stay in registers.
    const NeighborPair* pair = assembly.pairs.data() + assembly.sphere_pairs();
    for (const Ghost& ghost : assembly.ghosts) {
        if (!assembly.is_asleep(pair->a)) sums.add(ghost, assembly.loads[pair->b].force);
        ++pair;
    }
    *this = std::move(sums);
}

}  // namespace carom::stepped
