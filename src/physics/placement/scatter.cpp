#include "physics/placement/scatter.hpp"

#include <map>
#include <utility>

#include "geometry/locality.hpp"
#include "physics/placement/sieve.hpp"

namespace carom {
namespace {

/// Below this share of successes, pushing spheres apart is quicker than trying new places.
constexpr double least_success = 0.02;
constexpr std::size_t fewest_tries = 2000;
constexpr std::size_t tries_in_a_slice = 20'000;

Vec3 random_place(const Space& confines, double radius, Random& random) {
    Vec3 place = confines.center();
    for (int axis = 0; axis < confines.dimensions; ++axis) {
        const double inset = confines.has_walls(axis) ? radius : 0;
        place[axis] = confines.low[axis] + random.uniform(inset, confines.size[axis] - inset);
    }
    return place;
}

/// Places the spheres of one size class, in rounds. Each round draws a place for all that wait, and
/// tries them in the order of memory.
class Scatterer {
public:
    Scatterer(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
              const Obstacles& obstacles, std::span<const std::uint32_t> members)
        : spheres_(spheres),
          confines_(confines),
          taken_(taken),
          obstacles_(obstacles),
          is_alone_(taken.empty()),
          sieve_(confines,
                 spheres[std::ranges::max(members, {},
                                          [&](std::uint32_t i) { return spheres[i].radius; })]
                     .radius,
                 members.size()) {
        waiting_.reserve(members.size());
        for (const std::uint32_t i : members) waiting_.push_back({Vec3{0}, spheres[i].radius, i});
    }

    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }
    [[nodiscard]] std::size_t placed() const { return placed_; }

    void begin_round(Random& random) {
        std::vector<std::uint64_t> keys(waiting_.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            waiting_[i].place = random_place(confines_, waiting_[i].radius, random);
            keys[i] = locality_key(waiting_[i].place, confines_, waiting_[i].sphere);
        }
        order_ = sorted_order(keys);
        tried_ = 0;
        refused_.clear();
    }

    /// Returns whether the round has tries left. With `forced`, every place will do.
    bool try_some(bool forced) {
        const std::size_t end = std::min(order_.size(), tried_ + tries_in_a_slice);
        for (std::size_t i = std::exchange(tried_, end); i < end; ++i) {
            if (i + 8 < order_.size()) prefetch(&waiting_[order_[i + 8]]);
            const Try& next = waiting_[order_[i]];
            if (!forced && !is_free(next)) {
                refused_.push_back(next);
                continue;
            }
            spheres_[next.sphere].position = next.place;
            taken_.insert(next.place, next.radius, 0);
            sieve_.add(next.place, next.radius);
            ++placed_;
        }
        if (end < order_.size()) return true;
        waiting_.swap(refused_);
        return false;
    }

private:
    struct Try {
        Vec3 place;
        double radius;
        std::uint32_t sphere;
    };

    [[nodiscard]] bool is_free(const Try& next) const {
        const Sieve::Verdict verdict = sieve_.judge(next.place, next.radius);
        if (verdict == Sieve::Verdict::taken) return false;
        return ((verdict == Sieve::Verdict::free && is_alone_) ||
                !taken_.overlaps(next.place, next.radius)) &&
               obstacles_.overlap(next.place, next.radius).depth == 0;
    }

    std::span<Particle> spheres_;
    const Space& confines_;
    SphereIndex& taken_;
    const Obstacles& obstacles_;
    bool is_alone_;
    Sieve sieve_;
    std::vector<Try> waiting_;
    std::vector<Try> refused_;
    std::vector<std::uint32_t> order_;
    std::size_t tried_ = 0;  // In this round.
    std::size_t placed_ = 0;
};

}  // namespace

Sliced<bool> scatter(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
                     const Obstacles& obstacles, Random random) {
    // Large spheres go first, while there is room for them.
    std::map<int, std::vector<std::uint32_t>, std::greater<>> size_classes;
    for (std::uint32_t i = 0; i < spheres.size(); ++i)
        size_classes[std::ilogb(spheres[i].radius)].push_back(i);

    bool all_free = true;
    std::size_t done = 0;
    for (const auto& size_class : size_classes) {
        const std::vector<std::uint32_t>& members = size_class.second;
        Scatterer scatterer(spheres, confines, taken, obstacles, members);
        std::size_t tries = 0;
        std::size_t waiting_before_tries = members.size();
        bool forced = false;
        while (scatterer.waiting() > 0) {
            tries += scatterer.waiting();
            scatterer.begin_round(random);
            for (bool has_more = true; has_more;) {
                has_more = scatterer.try_some(forced);
                co_yield static_cast<double>(done + scatterer.placed()) /
                    static_cast<double>(spheres.size());
            }
            all_free = all_free && !forced;
            if (tries < fewest_tries) continue;
            forced = static_cast<double>(waiting_before_tries - scatterer.waiting()) <
                     least_success * static_cast<double>(tries);
            tries = 0;
            waiting_before_tries = scatterer.waiting();
        }
        done += members.size();
    }
    co_return all_free;
}

}  // namespace carom
