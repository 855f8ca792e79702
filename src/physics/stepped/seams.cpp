#include "physics/stepped/seams.hpp"

#include <tuple>

namespace carom::stepped {
namespace {

constexpr int most_sharing_rounds = 40;
/// Of a ring of parts, so many are asked first. With more, many sets could bear the load, and it
/// would jump between them.
constexpr std::size_t spread_parts = 6;
constexpr std::size_t most_bearers = 12;
/// The cosine of the sharpest crease over which a contact is passed on.
constexpr double least_across_seam = 0.9;

/// By how much one part's share relieves another's overlap: fully if they are parallel, and hardly
/// at a right angle. As a matrix this is positive semidefinite, so the force has a potential.
double relief(const OverlapShare& a, const OverlapShare& b) {
    const double likeness = (1 + dot(a.normal, b.normal)) / 2;
    return (likeness * likeness) * (likeness * likeness);
}

/// The parts that have a share.
class Bearers {
public:
    [[nodiscard]] std::span<OverlapShare* const> all() const { return {parts_.data(), count_}; }

    /// Moves the shares until each bearer's overlap is just borne, and drops any whose share runs
    /// out on the way.
    void add(OverlapShare& part) {
        parts_[count_++] = &part;
        for (bool has_arrived = false; !has_arrived;) {
            const std::array<double, most_bearers> goal = balanced_shares();
            double way = 1;
            std::size_t spent = count_;
            for (std::size_t i = 0; i < count_; ++i) {
                const double share = parts_[i]->share;
                if (goal[i] >= 0 || share / (share - goal[i]) >= way) continue;
                way = share / (share - goal[i]);
                spent = i;
            }
            for (std::size_t i = 0; i < count_; ++i)
                parts_[i]->share += way * (goal[i] - parts_[i]->share);
            has_arrived = spent == count_;
            if (has_arrived) continue;
            parts_[spent]->share = 0;
            parts_[spent] = parts_[--count_];
        }
    }

private:
    /// By Gaussian elimination. A little more on the diagonal keeps parallel parts apart.
    [[nodiscard]] std::array<double, most_bearers> balanced_shares() const {
        std::array<std::array<double, most_bearers>, most_bearers> rows;
        std::array<double, most_bearers> shares{};
        for (std::size_t i = 0; i < count_; ++i) {
            for (std::size_t j = 0; j < count_; ++j)
                rows[i][j] = i == j ? 1 + 1e-9 : relief(*parts_[i], *parts_[j]);
            shares[i] = parts_[i]->overlap;
            for (std::size_t above = 0; above < i; ++above) {
                const double factor = rows[i][above] / rows[above][above];
                for (std::size_t j = above; j < count_; ++j) rows[i][j] -= factor * rows[above][j];
                shares[i] -= factor * shares[above];
            }
        }
        for (std::size_t i = count_; i-- > 0;) {
            for (std::size_t j = i + 1; j < count_; ++j) shares[i] -= rows[i][j] * shares[j];
            shares[i] /= rows[i][i];
        }
        return shares;
    }

    std::array<OverlapShare*, most_bearers> parts_{};
    std::size_t count_ = 0;
};

/// Lawson and Hanson's method of active sets: the part with the most overlap that is still unborne
/// joins the bearers, until none has more than the tolerance.
void bear(std::span<OverlapShare> parts, double tolerance, Bearers& bearers) {
    for (int round = 0; round < most_sharing_rounds && bearers.all().size() < most_bearers;
         ++round) {
        OverlapShare* worst = nullptr;
        double most = tolerance;
        for (OverlapShare& part : parts) {
            if (std::ranges::count(bearers.all(), &part) > 0) continue;
            double unborne = part.overlap;
            for (const OverlapShare* bearer : bearers.all())
                unborne -= relief(part, *bearer) * bearer->share;
            if (unborne > most) std::tie(most, worst) = std::pair(unborne, &part);
        }
        if (!worst) return;
        bearers.add(*worst);
    }
}

/// Puts first those whose normals lie furthest apart. Near ties go to the earlier, so that the
/// choice holds while the sphere trembles.
void spread_out(std::span<OverlapShare> all) {
    for (std::size_t chosen = 1; chosen < spread_parts; ++chosen) {
        std::size_t furthest = chosen;
        double widest = 0;
        for (std::size_t i = chosen; i < all.size(); ++i) {
            double gap = HUGE_VAL;
            for (const OverlapShare& other : all.first(chosen))
                gap = std::min(gap, squared(all[i].normal - other.normal));
            if (gap > 1.01 * widest) std::tie(widest, furthest) = std::pair(gap, i);
        }
        std::swap(all[chosen], all[furthest]);
    }
}

/// Finds shares of 0 or more that leave no overlap unborne.
void find_shares(std::span<OverlapShare> all) {
    const double deepest = std::ranges::max(all, {}, &OverlapShare::overlap).overlap;
    Bearers bearers;
    if (all.size() > spread_parts) spread_out(all);
    bear(all.first(std::min(all.size(), spread_parts)), 1e-7 * deepest, bearers);
    if (all.size() > spread_parts) bear(all, 0.2 * deepest, bearers);
}

/// The pairs from `first` to `end` are of one sphere with one obstacle, and several touch.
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

void share_overlaps(Assembly& assembly, const World& world, std::uint32_t first, std::uint32_t end,
                    std::vector<OverlapShare>& scratch) {
    const auto ghost_in = [&](std::uint32_t number) -> const Ghost& {
        return assembly.ghost_of(assembly.pairs[number]);
    };
    const double radius = assembly.bodies[assembly.pairs[first].a].radius;
    for (std::uint32_t next = first; first < end; first = next) {
        int touched = 0;
        for (; next < end && ghost_in(next).boundary == ghost_in(first).boundary; ++next)
            touched += ghost_in(next).surface.distance < radius ? 1 : 0;
        if (touched > 1 && !ghost_in(first).is_convex() &&
            !assembly.law_of(assembly.pairs[first], world).stick)
            share_among(assembly, first, next, scratch);
    }
}

bool shares_load(const Assembly& assembly, std::uint32_t number) {
    const Ghost& own = assembly.ghost_of(assembly.pairs[number]);
    if (own.is_convex() || !is_pressed(assembly, assembly.pairs[number])) return false;
    const auto surface_of = [&](const NeighborPair& pair) -> const Surface& {
        return assembly.ghost_of(pair).surface;
    };
    for (auto [other, end] = boundary_pairs_around(assembly, number); other < end; ++other) {
        const NeighborPair& pair = assembly.pairs[other];
        if (other != number && assembly.ghost_of(pair).boundary == own.boundary &&
            surface_of(pair).distance < assembly.bodies[pair.a].radius)
            return !find_cover(assembly, number, surface_of);
    }
    return false;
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
