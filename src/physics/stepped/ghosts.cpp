#include "physics/stepped/ghosts.hpp"

#include <numeric>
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
    GhostPlacer(Assembly& assembly, const World& world, double elapsed,
                std::span<const std::uint32_t> due)
        : assembly_(assembly),
          world_(world),
          pairs_(std::span(assembly.pairs).subspan(assembly.sphere_pairs())),
          due_(due),
          elapsed_(elapsed) {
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
        if (workers.count() == 1 || due_.size() < least) return place(due_);
        const auto place_chunk = [&](std::size_t first, std::size_t end) {
            first = next_sphere(first);
            place(due_.subspan(first, next_sphere(end) - first));
        };
        workers.for_each_chunk(due_.size(), place_chunk, least / 4);
    }

private:
    struct Plane {
        Surface at_origin;
        Vec3 mean_velocity{0};
    };

    using Numbers = std::span<const std::uint32_t>;

    /// The first place in `due_`, from this one on, that has the first ghost of a sphere.
    [[nodiscard]] std::size_t next_sphere(std::size_t i) const {
        while (i > 0 && i < due_.size() && pairs_[due_[i]].a == pairs_[due_[i - 1]].a) ++i;
        return i;
    }

    /// These must be all the ghosts of their spheres.
    void place(Numbers ghosts) const {
        if (world_.obstacles.empty()) return place_on_walls(ghosts);
        place_on_any(ghosts);
        const std::uint32_t start = assembly_.sphere_pairs();
        std::vector<OverlapShare> scratch;
        for (std::size_t first = 0, end = 0; first < ghosts.size(); first = end) {
            while (end < ghosts.size() && pairs_[ghosts[end]].a == pairs_[ghosts[first]].a) ++end;
            if (end - first > 1) {
                share_overlaps(assembly_, world_, start + ghosts[first],
                               start + ghosts[end - 1] + 1, scratch);
            }
        }
    }

    CAROM_HOT void place_on_walls(Numbers ghosts) const {
        for (const std::uint32_t i : ghosts) place_on_wall(pairs_[i], assembly_.ghosts[i]);
    }

    CAROM_HOT void place_on_any(Numbers ghosts) const {
        std::array<std::uint32_t, most_probes> waiting;  // Ghosts of one obstacle.
        std::size_t count = 0;
        for (const std::uint32_t i : ghosts) {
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
        assign(ghost.surface.normal, at_origin.normal);
        assign(ghost.surface.velocity, at_origin.velocity);
        const double distance = ghost.surface.distance =
            at_origin.distance - dot(at_origin.normal, assembly_.bodies[pair.a].position);
        move_body(pair, distance, at_origin.normal, mean_velocity);
    }

    /// As `Boundary::surface` and `Boundary::acceleration`, for ghosts of one obstacle.
    void place_on_obstacle(Numbers ghosts) const {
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
    Numbers due_;
    std::array<Plane, Wall::count> planes_;
    double elapsed_;
};

}  // namespace

void place_ghosts(Assembly& assembly, const World& world, const Workers& workers, double elapsed) {
    if (assembly.awake_ghosts.empty()) return;
    GhostPlacer(assembly, world, elapsed, assembly.awake_ghosts).place_all(workers);
}

void place_new_ghosts(Assembly& assembly, const World& world, const Workers& workers) {
    std::fill(assembly.bodies.begin() + assembly.size(), assembly.bodies.end(), Body{});
    std::vector<std::uint32_t> all(assembly.ghosts.size());
    std::iota(all.begin(), all.end(), 0);
    GhostPlacer(assembly, world, 0, all).place_all(workers);
}

CAROM_HOT void BoundaryLoads::add_awake(const Assembly& assembly) {
    BoundaryLoads sums = std::move(*this);  // Those of a local stay in registers.
    const Load* const loads = assembly.loads.data() + assembly.size();
    for (const std::uint32_t i : assembly.awake_ghosts)
        sums.add(assembly.ghosts[i], loads[i].force);
    *this = std::move(sums);
}

}  // namespace carom::stepped
