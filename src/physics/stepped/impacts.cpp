#include "physics/stepped/impacts.hpp"

#include <bit>

#include "physics/contact/contact_time.hpp"
#include "physics/contact/impact_law.hpp"
#include "physics/stepped/impact_lanes.hpp"

namespace carom::stepped {
namespace {

using Event = Impacts::Event;

/// A pair that has had this many impacts in one substep has collapsed into a lasting contact.
constexpr std::uint32_t most_inelastic_hits = 8;
constexpr std::uint32_t most_elastic_hits = 400;
/// In radii. However short the substep, gravity ends a bouncing that is lower than this.
constexpr double least_hop = 3 * slop;

/// In radii.
constexpr double stride_without_bounces = 0.1;

/// With no more fast spheres than this in each chunk, following their pairs beats testing all.
constexpr std::size_t few_in_chunk = Workers::chunk_size / 4;

class Resolver {
public:
    Resolver(Grains& grains, const Contacts& contacts, const World& world, Substep& substep,
             std::vector<std::uint32_t>& hits)
        : grains_(grains),
          contacts_(contacts),
          world_(world),
          substep_(substep),
          hits_(hits),
          gravity_speed_(
              std::max(2 * length(world.gravity) * substep.usual,
                       std::sqrt(2 * length(world.gravity) * least_hop * substep.smallest_radius))),
          least_speed_(world.laws.any_elastic() ? 0 : gravity_speed_) {}

    [[nodiscard]] std::uint32_t hits_of(const NeighborPair& pair) const {
        return hits_[pair.a] + hits_[pair.b];
    }

    /// Whether it is fast enough to bounce off one as fast, or off a wall that stands still.
    [[nodiscard]] bool is_fast(std::uint32_t slot) const {
        return 4 * squared(grains_.courses[slot].velocity) >= least_speed_ * least_speed_;
    }

    [[nodiscard]] bool walls_kick() const { return world_.walls_move() || world_.wall_temperature; }

    /// From the substep's start, by chunk.
    [[nodiscard]] std::vector<std::vector<Event>> first_events(const Workers& workers) const {
        if (!walls_kick()) {
            const auto fast = workers.by_chunk(
                grains_.size(),
                [&](std::uint32_t first, std::uint32_t end) { return fast_among(first, end); });
            const auto are_few = [](const auto& slots) { return slots.size() <= few_in_chunk; };
            if (std::ranges::all_of(fast, are_few)) {
                return workers.by_chunk(grains_.size(), [&](std::uint32_t first, std::uint32_t) {
                    return events_of(fast[first / Workers::chunk_size]);
                });
            }
        }
        return workers.by_chunk(grains_.pairs.size(), [&](std::uint32_t first, std::uint32_t end) {
            return events_in(first, end);
        });
    }

    /// It stops once they are more than a few.
    [[nodiscard]] std::vector<std::uint32_t> fast_among(std::uint32_t first,
                                                        std::uint32_t end) const {
        std::vector<std::uint32_t> fast;
        for (std::uint32_t slot = first; slot < end && fast.size() <= few_in_chunk; ++slot) {
            if (is_fast(slot)) fast.push_back(slot);
        }
        return fast;
    }

    /// The first events of these fast spheres. A pair between two is predicted once, from `a`.
    [[nodiscard]] std::vector<Event> events_of(std::span<const std::uint32_t> fast) const {
        std::vector<Event> events;
        for (const std::uint32_t slot : fast) {
            for (const std::uint32_t number : grains_.pairs_at(slot)) {
                const std::uint32_t a = grains_.pairs[number].a;
                if (a == slot || !is_fast(a)) predict(number, 0, events);
            }
        }
        return events;
    }

    /// The first events of a chunk of the pairs.
    [[nodiscard]] std::vector<Event> events_in(std::uint32_t first, std::uint32_t end) const {
        std::vector<Event> events;
        std::array<std::uint32_t, Workers::chunk_size> lively;
        const std::size_t count =
            find_lively(std::span(grains_.pairs).subspan(first, end - first),
                        grains_.courses.data(), {substep_.duration, least_speed_}, lively.data());
        for (const std::uint32_t place : std::span(lively).first(count)) {
            const NeighborPair& pair = grains_.pairs[first + place];
            if (grains_.is_boundary(pair) && !is_fast(pair.a) && !walls_kick()) continue;
            if (!pair.wraps()) predict(first + place, 0, events);
        }
        for (std::uint32_t number = first; any(world_.space.periodic) && number < end; ++number) {
            if (grains_.pairs[number].wraps()) predict(number, 0, events);
        }
        return events;
    }

    /// Appends the pair's next event, if it has one in this substep.
    [[gnu::flatten]] void predict(std::uint32_t number, double now,
                                  std::vector<Event>& events) const {
        const NeighborPair& pair = grains_.pairs[number];
        const auto [wait, closing] =
            grains_.is_boundary(pair) ? approach_boundary(pair, now) : approach_sphere(pair, now);
        if (now + wait >= substep_.duration || grains_.is_asleep(pair.a)) return;
        if (grains_.is_boundary(pair) && grains_.boundary_of(pair, world_).temperature()) {
            if (hits_of(pair) < most_elastic_hits)
                events.push_back({now + wait, number, hits_of(pair), true});
            return;
        }
        const bool elastic = grains_.law_of(pair, world_).is_elastic();
        if (hits_of(pair) >= (elastic ? most_elastic_hits : most_inelastic_hits)) return;

        // Nothing bounces that its load would bring back within two substeps.
        const bool pressed = grains_.is_boundary(pair) ||
                             ((grains_.status[pair.a] | grains_.status[pair.b]) & supported) != 0;
        double gentle = elastic && !pressed ? 0 : gravity_speed_;
        if (closing <= gentle) return;
        gentle += 2 * contacts_.force_on(number) * substep_.usual *
                  (grains_.motions[pair.a].inverse_mass + grains_.motions[pair.b].inverse_mass);
        if (closing > gentle)
            events.push_back(
                {now + wait, number, hits_of(pair), elastic || closing >= substep_.rest_speed});
    }

    void carry_out(const Event& event, SubstepTotals& totals, ContactListener& listener) {
        const NeighborPair& pair = grains_.pairs[event.pair];
        ContactLaw law = grains_.law_of(pair, world_);
        if (!event.bounces) law.restitution = 0;
        Impactor a = impactor(pair.a, event.time);
        Exchange exchange;
        Vec3 offset;
        if (grains_.is_boundary(pair)) {
            const Boundary boundary = grains_.boundary_of(pair, world_);
            const Surface surface = boundary.surface(
                grains_.position_after(pair.a, event.time, world_.gravity), event.time);
            offset = surface.normal;
            if (const auto temperature = boundary.temperature()) {
                const std::uint64_t who =
                    std::uint64_t{grains_.details[pair.a].index} << 32U | event.hits;
                const Random random(world_.seed, Random::thermal_wall, who,
                                    std::bit_cast<std::uint64_t>(substep_.time));
                exchange = thermalize(a, surface, *temperature, world_.space.dimensions, random);
            } else {
                exchange = bounce(a, surface, law);
            }
            if (boundary.is_wall()) totals.wall_impulse += dot(exchange.impulse, surface.normal);
            ++totals.wall_collisions;
        } else {
            Impactor b = impactor(pair.b, event.time);
            offset = offset_of(pair, grains_.places, world_.space) +
                     (b.velocity - a.velocity) * event.time;
            exchange = collide(a, b, offset, law);
            redirect(pair.b, b, event.time);
            totals.virial += dot(offset, exchange.impulse);
            ++totals.collisions;
        }
        redirect(pair.a, a, event.time);
        totals.dissipated += exchange.dissipated;
        totals.added += exchange.added;
        listener.after_impact(pair, event.time, offset, exchange.impulse);
    }

private:
    [[nodiscard]] Approach approach_sphere(const NeighborPair& pair, double now) const {
        const Course& a = grains_.courses[pair.a];
        const Course& b = grains_.courses[pair.b];
        const Vec3 velocity = b.velocity - a.velocity;
        Vec3 offset = b.position - a.position;
        if (pair.wraps()) offset += Vec3(pair.periods()) * world_.space.size;
        offset += velocity * now;
        const double reach = a.radius + b.radius;
        if (BounceTest{substep_.duration - now, least_speed_}.stays_calm(offset, velocity, reach))
            return {};
        const double wait = time_to_contact(offset, a.velocity, b.velocity, reach);
        if (wait == never) return {};
        return {wait, -dot(normalize(offset + velocity * wait), velocity)};
    }

    [[nodiscard]] Approach approach_boundary(const NeighborPair& pair, double now) const {
        const Boundary boundary = grains_.boundary_of(pair, world_);
        const Vec3 velocity = grains_.motions[pair.a].velocity + world_.gravity * now;
        const double left = substep_.duration - now;
        // An obstacle takes a search, which is wasted on a sphere too slow to bounce.
        if (!boundary.is_wall() &&
            length(velocity) + length(world_.gravity) * left <= gravity_speed_)
            return {};
        return boundary.approach(
            {grains_.position_after(pair.a, now, world_.gravity), grains_.places[pair.a].radius},
            velocity, now, left);
    }

    [[nodiscard]] Impactor impactor(std::uint32_t slot, double now) const {
        const Motion& motion = grains_.motions[slot];
        return {motion.velocity + world_.gravity * now, motion.rim, grains_.details[slot].mass};
    }

    void redirect(std::uint32_t slot, const Impactor& after, double now) {
        Motion& motion = grains_.motions[slot];
        const Vec3 velocity = after.velocity - world_.gravity * now;
        Course& course = grains_.courses[slot];
        course.position = grains_.places[slot].position -= (velocity - motion.velocity) * now;
        course.velocity = motion.velocity = velocity;
        motion.rim = after.rim;
        ++hits_[slot];

        const double speed = length(after.velocity) + length(world_.gravity) * substep_.duration;
        if (hits_[slot] >= most_inelastic_hits && !world_.obstacles.empty()) {
            // It may get no more bounces, and lasting contacts cannot see a plate that it has
            // passed.
            substep_.duration =
                std::min(substep_.duration,
                         now + stride_without_bounces * grains_.places[slot].radius / speed);
        }

        const Place& skin = grains_.skins[slot];
        const Vec3 end = grains_.position_after(slot, substep_.duration, world_.gravity);
        if (squared(end - skin.position) <= skin.radius * skin.radius) return;
        const double room =
            skin.radius -
            distance(grains_.position_after(slot, now, world_.gravity), skin.position);
        substep_.duration =
            std::min(substep_.duration, now + std::max(room, 1e-3 * skin.radius) / speed);
    }

    Grains& grains_;
    const Contacts& contacts_;
    const World& world_;
    Substep& substep_;
    std::vector<std::uint32_t>& hits_;
    double gravity_speed_;
    double least_speed_;
};

constexpr auto later = [](const Event& x, const Event& y) {
    return x.time != y.time ? x.time > y.time : x.pair > y.pair;
};

}  // namespace

void Impacts::resolve(Grains& grains, const Contacts& contacts, const World& world,
                      Substep& substep, const Workers& workers, SubstepTotals& totals,
                      ContactListener& listener) {
    hits_.assign(grains.motions.size(), 0);
    Resolver resolver(grains, contacts, world, substep, hits_);
    heap_.clear();
    for (const std::vector<Event>& events : resolver.first_events(workers))
        heap_.insert(heap_.end(), events.begin(), events.end());
    std::ranges::make_heap(heap_, later);

    while (!heap_.empty() && heap_.front().time < substep.duration) {
        const Event event = heap_.front();
        std::ranges::pop_heap(heap_, later);
        heap_.pop_back();
        const NeighborPair& pair = grains.pairs[event.pair];
        if (event.hits != resolver.hits_of(pair)) continue;
        listener.before_impact(pair, event.time);
        resolver.carry_out(event, totals, listener);
        std::size_t ordered = heap_.size();
        for (const std::uint32_t slot : {pair.a, pair.b}) {
            if (slot >= grains.size()) continue;
            for (const std::uint32_t number : grains.pairs_at(slot))
                resolver.predict(number, event.time, heap_);
        }
        while (ordered < heap_.size())
            std::push_heap(heap_.data(), heap_.data() + ++ordered, later);
    }
}

}  // namespace carom::stepped
