#include "physics/stepped/seams.hpp"

namespace carom::stepped {
namespace {

constexpr int most_sharing_rounds = 40;
/// The cosine of the sharpest crease over which a contact is passed on.
constexpr double least_across_seam = 0.9;

struct OverlapShare {
    std::uint32_t pair;
    Vec3 normal;
    double unborne;  // The overlap, less what all shares relieve it of.
    double share = 0;
};

/// By how much one part's share relieves another's overlap: fully if they are parallel, and hardly
/// at a right angle. As a matrix this is positive semidefinite, so the force has a potential.
double relief(const OverlapShare& a, const OverlapShare& b) {
    const double likeness = (1 + dot(a.normal, b.normal)) / 2;
    return (likeness * likeness) * (likeness * likeness);
}

void set_share(std::span<OverlapShare> all, OverlapShare& own, double share) {
    for (OverlapShare& other : all) other.unborne -= relief(own, other) * (share - own.share);
    own.share = share;
}

/// The shares that settle two parts while the others' stay, and how much nearer that brings the
/// whole to its solution.
std::pair<Vec2, double> settle(const OverlapShare& a, const OverlapShare& b) {
    const double coupling = std::min(relief(a, b), 1 - 1e-12);
    const auto coupled = [&](Vec2 v) { return coupling * Vec2{v.y, v.x}; };
    const Vec2 before{a.share, b.share};
    const Vec2 unborne{a.unborne, b.unborne};
    const Vec2 alone = unborne + before + coupled(before);
    Vec2 after = (alone - coupled(alone)) / (1 - coupling * coupling);
    if (after.x <= 0 || after.y <= 0)
        after = max(alone.x > alone.y ? Vec2{alone.x, 0} : Vec2{0, alone.y}, 0.0);
    const Vec2 change = after - before;
    return {after, dot(change, unborne - (change + coupled(change)) / 2.0)};
}

/// Finds shares of 0 or more that leave no overlap unborne, by sequential minimal optimisation: the
/// part that is furthest off settles with its best partner. One at a time would crawl where they
/// are nearly parallel.
void find_shares(std::span<OverlapShare> all) {
    const auto error = [](const OverlapShare& own) {
        return own.share > 0 ? std::abs(own.unborne) : own.unborne;
    };
    const double tolerance = 1e-6 * error(std::ranges::max(all, {}, error));
    for (int round = 0; round < most_sharing_rounds; ++round) {
        OverlapShare& worst = *std::ranges::max_element(all, {}, error);
        if (error(worst) <= tolerance) return;
        OverlapShare* partner = nullptr;
        std::pair<Vec2, double> best{};
        for (OverlapShare& other : all) {
            if (&other == &worst) continue;
            if (const auto next = settle(worst, other); next.second > best.second) {
                best = next;
                partner = &other;
            }
        }
        if (!partner) return;
        set_share(all, worst, best.first.x);
        set_share(all, *partner, best.first.y);
    }
}

/// The pairs from `first` to `end` are of one sphere with one obstacle.
void share_among(Assembly& assembly, std::uint32_t first, std::uint32_t end,
                 std::vector<OverlapShare>& shares) {
    const auto surface_of = [&](const NeighborPair& pair) -> const Surface& {
        return assembly.ghost_of(pair).surface;
    };
    const Body& sphere = assembly.bodies[assembly.pairs[first].a];
    shares.clear();
    for (std::uint32_t number = first; number < end; ++number) {
        const Surface& surface = surface_of(assembly.pairs[number]);
        if (surface.distance < sphere.radius)
            shares.push_back({number, surface.normal, sphere.radius - surface.distance});
    }
    if (shares.size() < 2) return;
    std::erase_if(shares, [&](const OverlapShare& own) {
        return find_cover(assembly, own.pair, surface_of).has_value();
    });
    if (shares.size() < 2) return;
    find_shares(shares);
    for (const OverlapShare& own : shares) {
        const double overlap = own.share > 0 ? own.share : -sphere.radius;
        assembly.bodies[assembly.pairs[own.pair].b].position =
            sphere.position + own.normal * (sphere.radius - overlap);
    }
}

bool is_pressed(const Assembly& assembly, const NeighborPair& pair) {
    const Body& sphere = assembly.bodies[pair.a];
    return squared(assembly.bodies[pair.b].position - sphere.position) <
           sphere.radius * sphere.radius;
}

}  // namespace

void share_overlaps(Assembly& assembly, const World& world, const Workers& workers) {
    const std::uint32_t start = assembly.sphere_pairs();
    const auto goes_on = [&](std::uint32_t ghost) {
        return ghost > 0 && ghost < assembly.ghosts.size() &&
               assembly.pairs[start + ghost].a == assembly.pairs[start + ghost - 1].a &&
               assembly.ghosts[ghost].boundary == assembly.ghosts[ghost - 1].boundary;
    };
    workers.for_each_chunk(assembly.ghosts.size(), [&](std::uint32_t first, std::uint32_t end) {
        std::vector<OverlapShare> shares;
        for (std::uint32_t ghost = first; ghost < end; ++ghost) {
            if (assembly.ghosts[ghost].is_convex() || goes_on(ghost)) continue;
            std::uint32_t last = ghost;
            while (goes_on(last + 1)) ++last;
            if (last > ghost && !assembly.law_of(assembly.pairs[start + ghost], world).stick)
                share_among(assembly, start + ghost, start + last + 1, shares);
        }
    });
}

std::optional<std::uint32_t> find_bearer(const Assembly& assembly, std::uint32_t number) {
    const Ghost& own = assembly.ghost_of(assembly.pairs[number]);
    if (own.is_convex() || is_pressed(assembly, assembly.pairs[number])) return std::nullopt;
    std::optional<std::uint32_t> bearer;
    double most_alike = least_across_seam;
    for (auto [other, end] = boundary_pairs_around(assembly, number); other < end; ++other) {
        const Ghost& ghost = assembly.ghost_of(assembly.pairs[other]);
        const double cosine = dot(ghost.surface.normal, own.surface.normal);
        if (ghost.boundary != own.boundary || cosine <= most_alike ||
            !is_pressed(assembly, assembly.pairs[other]))
            continue;
        bearer = other;
        most_alike = cosine;
    }
    return bearer;
}

}  // namespace carom::stepped
