#include "base/hot.hpp"
#include "geometry/facet_tree.hpp"

// How a tree finds the facet that is nearest to a point, and keeps track of it as the point moves.

namespace carom::geometry {
namespace {

/// A shortlist costs about as much as three searches, so it must last for more steps than this.
constexpr float least_steps_listed = 5;
/// How much more is expected of the next list after each step without one. The point may have come
/// to larger facets.
constexpr float hope_a_step = 1.05F;

/// What a probe needs is fetched this many probes before its turn.
constexpr std::size_t probes_ahead = 4;
/// A probe without a list needs so many facets on each side of its last, and so many nodes above
/// it.
constexpr std::uint32_t fetched_neighbors = 2;
constexpr int fetched_levels = 4;

/// Keeps the nearest of the facets that it is shown, in whatever order.
struct Contest {
    double least = HUGE_VAL;  // Squared.
    FacetTree::Nearest best;

    void enter(std::uint32_t facet, Vec3 offset) {
        const double square = squared(offset);
        if (!(square <= least) ||
            (square == least && (facet > best.facet || best.facet == Hint::none)))
            return;
        least = square;
        best.facet = facet;
        assign(best.offset, offset);
    }
};

// A point lies `a` from the nearest point of all, and `b` from a rival facet or box. The squared
// distance to that is convex, so after a move m it is at least b² + 2b·m, while the least is at
// most (a + m)². The rival therefore stays further off while m² + 2|m||b − a| < b² − a².

/// How far the point can move so, given `lead` = b² − a² and `apart` = |b − a|.
double safe_radius(double lead, double apart) {
    return lead > 0 ? 0.99 * lead / (std::sqrt(apart * apart + lead) + apart) : 0;
}

/// The same for the boxes of a node, in its unit, allowing for the rounding of floats.
FacetTree::Bounds safe_radii(const FacetTree::Node& node, Vec3 point, Vec3 offset) {
    const Floats place = node.local(point - node.origin);
    const Floats a = node.local(offset);
    const auto [x, y, z] = node.offsets_to(place);
    const Floats squares = x * x + y * y + z * z;
    const Floats leads = squares * (1 - 0x1p-19F) - (a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
    const Floats sizes = absolute(place) + absolute(a);
    const Floats apart =
        square_roots((x - a[0]) * (x - a[0]) + (y - a[1]) * (y - a[1]) + (z - a[2]) * (z - a[2])) +
        0x1p-20F * (sizes[0] + sizes[1] + sizes[2]);
    const Floats radii =
        leads > 0 ? 0.99F * leads / (square_roots(apart * apart + absolute(leads)) + apart)
                  : Floats{};
    return {radii[0], radii[1], radii[2], radii[3]};
}

template <class Item>
void fetch(const Item& item) {
    const auto* const bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t byte = 0; byte < sizeof(Item); byte += 64) __builtin_prefetch(bytes + byte);
}

}  // namespace

CAROM_HOT FacetTree::Nearest FacetTree::search_nearest(Vec3 point, std::uint32_t part, double reach,
                                                       std::uint32_t from) const {
    Contest contest{reach * reach};
    search_around(
        point, part, contest.least,
        [&](const Facet& facet) {
            contest.enter(static_cast<std::uint32_t>(&facet - facets_.data()),
                          facet.offset_to(point));
        },
        from);
    return contest.best;
}

inline FacetTree::Nearest FacetTree::nearest_listed(Vec3 point, const Hint& hint) const {
    const double moved = squared((point - hint.center) * (1 / unit_));
    const auto is_within = [&](double radius) { return moved < radius * radius; };
    if (!is_within(hint.radii.back())) return {};
    Contest contest;
    for (std::size_t i = 0; i == 0 || !is_within(hint.radii[i - 1]); ++i)
        contest.enter(hint.facets[i], facets_[hint.facets[i]].offset_to(point));
    return contest.best;
}

CAROM_HOT void FacetTree::make_shortlist(Vec3 point, std::uint32_t part, const Nearest& found,
                                         Hint& hint) const {
    // The rivals with the least safe radii, in order. The last is the first that is not listed.
    std::array<std::pair<double, std::uint32_t>, Hint::listed> rivals;
    rivals.fill({1, found.facet});
    const Vec3 a = found.offset / unit_;
    search(
        part, rivals.back().first,
        [&](const Node& node, double) { return safe_radii(node, point, found.offset); },
        [&](const Facet& facet) {
            const auto number = static_cast<std::uint32_t>(&facet - facets_.data());
            if (number == found.facet) return;
            const Vec3 b = facet.offset_to(point) / unit_;
            const double rounding = 1e-12 * (squared(b) + largest_part(b));
            std::pair rival{safe_radius(squared(b) - squared(a) - rounding, distance(a, b)),
                            number};
            for (auto& other : rivals) {
                if (rival.first < other.first) std::swap(rival, other);
            }
        },
        hint.node);
    for (std::size_t i = 0; i < Hint::listed; ++i) {
        hint.facets[i] = i == 0 ? found.facet : rivals[i - 1].second;
        hint.radii[i] = static_cast<float>(rivals[i].first);
    }
    hint.expected_radius = hint.radii.back();
}

[[gnu::noinline]] FacetTree::Nearest FacetTree::nearest(Vec3 point, std::uint32_t part,
                                                        double reach, const Hint& hint) const {
    Nearest found = nearest_listed(point, hint);
    if (found.facet == Hint::none) found = search_nearest(point, part, reach, hint.node);
    const double square = squared(found.offset);
    // A search ends at the first facet that the point lies on, so it must start where any would.
    if (found.facet != Hint::none && square == 0 && hint.facet != Hint::none)
        return search_nearest(point, part, reach, Hint::none);
    return square < reach * reach ? found : Nearest{};
}

inline void FacetTree::renew(Vec3 point, std::uint32_t part, const Nearest& found,
                             Hint& hint) const {
    if (found.facet == Hint::none) return;
    const double pace = distance(point, hint.center) / unit_ / hint.steps;  // A step's length.
    // A new hint expects a radius without end, so it gets a list at once.
    const bool is_slow = least_steps_listed * pace < hint.expected_radius;
    hint.facet = found.facet;
    hint.node = node_over(found.facet);
    assign(hint.center, point);
    hint.steps = 0;
    hint.radii = {};
    hint.expected_radius *= hope_a_step;
    if (is_slow) make_shortlist(point, part, found, hint);
}

CAROM_HOT void FacetTree::follow(std::span<Probe> probes, double scale) const {
    for (const Probe& probe : probes.first(std::min(probes.size(), probes_ahead)))
        prefetch(*probe.hint);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        if (i + probes_ahead < probes.size()) prefetch(*probes[i + probes_ahead].hint);
        Probe& probe = probes[i];
        Hint& hint = *probe.hint;
        const Vec3 point = probe.point / scale;
        const auto answer = [&](const Nearest& found) {
            const auto [distance, normal] = clearance_of(found);
            probe.set({distance * scale, normal});
        };
        ++hint.steps;
        // The offset is 0 if the point has left the list's ball, or lies on a facet.
        if (const Nearest listed = nearest_listed(point, hint); squared(listed.offset) > 0) {
            answer(listed);
            continue;
        }
        const Nearest found = search_nearest(point, probe.part, HUGE_VAL, hint.node);
        answer(squared(found.offset) > 0 ? found : nearest(point, probe.part, HUGE_VAL));
        renew(point, probe.part, found, hint);
    }
}

void FacetTree::prefetch(const Hint& hint) const {
    if (hint.facet == Hint::none) return;
    fetch(facets_[hint.facet]);
    if (hint.radii.back() > 0) return fetch(facets_[hint.facets[1]]);
    if (hint.node == Hint::none) return;
    const std::size_t first = hint.facet - std::min(hint.facet, fetched_neighbors);
    const std::size_t end =
        std::min<std::size_t>(hint.facet + fetched_neighbors + 1, facets_.size());
    for (std::size_t facet = first; facet < end; ++facet) fetch(facets_[facet]);
    fetch(facet_parents_[hint.facet]);
    std::uint32_t node = hint.node;
    for (int level = 0; level < fetched_levels && node != Hint::none; ++level) {
        fetch(nodes_[node]);
        node = node_parents_[node];
    }
}

}  // namespace carom::geometry
