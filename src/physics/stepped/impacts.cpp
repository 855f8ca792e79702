#include "physics/stepped/impacts.hpp"

#include <bit>

#include <utility>

#include "physics/contact_time.hpp"
#include "physics/impact_law.hpp"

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

    [[nodiscard]] std::uint32_t hits_of(const Link& link) const {
        return hits_[link.a] + hits_[link.b];
    }

    [[nodiscard]] bool is_fast(std::uint32_t slot) const {
        if (slot >= grains_.size()) return true;
        return 4 * squared(grains_.motions[slot].velocity) > least_speed_ * least_speed_;
    }

    /// False for a pair that will not touch in this substep, or only gently. It is quick, and
    /// rough.
    [[nodiscard]] bool may_bounce(const Link& link) const {
        if (grains_.is_boundary(link) || (link.shift[0] | link.shift[1] | link.shift[2]) != 0)
            return true;
        const Place& a = grains_.places[link.a];
        const Place& b = grains_.places[link.b];
        return !stay_calm(b.position - a.position,
                          grains_.motions[link.b].velocity - grains_.motions[link.a].velocity,
                          a.radius + b.radius, substep_.duration);
    }

    template <class Add>
    [[gnu::flatten]] void predict(std::uint32_t number, double now, Add add) const {
        const Link& link = grains_.links[number];
        const auto [wait, closing] = grains_.is_obstacle(link) ? approach_obstacle(link, now)
                                     : grains_.is_wall(link)   ? approach_wall(link, now)
                                                               : approach_sphere(link, now);
        if (now + wait >= substep_.duration || grains_.is_asleep(link.a)) return;
        if (grains_.is_wall(link) && world_.wall_temperature) {
            if (hits_of(link) < most_elastic_hits)
                add(Event{now + wait, number, hits_of(link), true});
            return;
        }
        const bool elastic = grains_.law_of(link, world_).is_elastic();
        if (hits_of(link) >= (elastic ? most_elastic_hits : most_inelastic_hits)) return;

        // Nothing bounces that its load would bring back within two substeps.
        const bool pressed = grains_.is_boundary(link) ||
                             ((grains_.status[link.a] | grains_.status[link.b]) & supported) != 0;
        double gentle = elastic && !pressed ? 0 : gravity_speed_;
        if (closing <= gentle) return;
        gentle += 2 * contacts_.force_on(number) * substep_.usual *
                  (grains_.motions[link.a].inverse_mass + grains_.motions[link.b].inverse_mass);
        if (closing > gentle)
            add(Event{now + wait, number, hits_of(link),
                      elastic || closing >= substep_.rest_speed});
    }

    /// Returns the way from the first sphere to what it hit.
    Vec3 carry_out(const Event& event, Ledger& ledger) {
        const Link& link = grains_.links[event.link];
        ContactLaw law = grains_.law_of(link, world_);
        if (!event.bounces) law.restitution = 0;
        Impactor a = impactor(link.a, event.time);
        Exchange exchange;
        Vec3 offset;
        if (grains_.is_obstacle(link)) {
            offset = -world_.obstacles
                          .clearance(grains_.obstacle_of(link),
                                     grains_.position_after(link.a, event.time, world_.gravity))
                          .normal;
            exchange = bounce(a, offset, law);
            ++ledger.wall_collisions;
        } else if (grains_.is_wall(link)) {
            const Wall wall = grains_.wall_of(link, world_);
            offset = wall.normal();
            if (const auto temperature = world_.wall_temperature) {
                const std::uint64_t who =
                    std::uint64_t{grains_.details[link.a].index} << 32U | event.hits;
                const Random random(world_.seed, Random::thermal_wall, who,
                                    std::bit_cast<std::uint64_t>(substep_.time));
                exchange = thermalize(a, wall, *temperature, world_.space.dimensions, random);
            } else {
                exchange = bounce(a, wall, law);
            }
            ledger.wall_impulse += dot(exchange.impulse, wall.normal());
            ++ledger.wall_collisions;
        } else {
            Impactor b = impactor(link.b, event.time);
            offset = offset_of(link, grains_.places, world_.space) +
                     (b.velocity - a.velocity) * event.time;
            exchange = collide(a, b, offset, law);
            redirect(link.b, b, event.time);
            ledger.virial += dot(offset, exchange.impulse);
            ++ledger.collisions;
        }
        redirect(link.a, a, event.time);
        ledger.dissipated += exchange.dissipated;
        ledger.added += exchange.added;
        return offset;
    }

private:
    using Approach = Obstacles::Approach;

    /// One test turns away nearly all pairs: those too gentle, and those that stay apart even
    /// without the term in time squared.
    [[nodiscard]] bool stay_calm(Vec3 offset, Vec3 velocity, double reach, double duration) const {
        const double approach = dot(offset, velocity);
        return std::max(squared(offset) + 2 * approach * duration - reach * reach,
                        approach + 0.9 * least_speed_ * reach) >= 0;
    }

    [[nodiscard]] Approach approach_sphere(const Link& link, double now) const {
        const Vec3 own = grains_.motions[link.a].velocity;
        const Vec3 other = grains_.motions[link.b].velocity;
        const Vec3 velocity = other - own;
        const Vec3 offset = offset_of(link, grains_.places, world_.space) + velocity * now;
        const double reach = grains_.places[link.a].radius + grains_.places[link.b].radius;
        if (stay_calm(offset, velocity, reach, substep_.duration - now)) return {};
        const double wait = time_to_contact(offset, own, other, reach);
        if (wait == never) return {};
        return {wait, -dot(normalize(offset + velocity * wait), velocity)};
    }

    [[nodiscard]] Approach approach_wall(const Link& link, double now) const {
        const Wall wall = grains_.wall_of(link, world_);
        const double pull = wall.outward * world_.gravity[wall.axis];
        const double speed =
            wall.outward * grains_.motions[link.a].velocity[wall.axis] + pull * now - wall.speed;
        const double gap = wall.gap(grains_.position_after(link.a, now, world_.gravity),
                                    grains_.places[link.a].radius, now);
        const double wait = time_to_plane(gap, speed, pull);
        return wait == never ? Approach{} : Approach{wait, speed + pull * wait};
    }

    [[nodiscard]] Approach approach_obstacle(const Link& link, double now) const {
        const Vec3 velocity = grains_.motions[link.a].velocity + world_.gravity * now;
        const double left = substep_.duration - now;
        if (length(velocity) + length(world_.gravity) * left <= gravity_speed_) return {};
        return world_.obstacles.approach(
            grains_.obstacle_of(link),
            {grains_.position_after(link.a, now, world_.gravity), grains_.places[link.a].radius},
            velocity, world_.gravity, left);
    }

    [[nodiscard]] Impactor impactor(std::uint32_t slot, double now) const {
        const Motion& motion = grains_.motions[slot];
        return {motion.velocity + world_.gravity * now, motion.rim, grains_.details[slot].mass};
    }

    void redirect(std::uint32_t slot, const Impactor& after, double now) {
        Motion& motion = grains_.motions[slot];
        const Vec3 velocity = after.velocity - world_.gravity * now;
        grains_.places[slot].position -= (velocity - motion.velocity) * now;
        motion.velocity = velocity;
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

        const Place& leeway = grains_.leeways[slot];
        const Vec3 end = grains_.position_after(slot, substep_.duration, world_.gravity);
        if (squared(end - leeway.position) <= leeway.radius * leeway.radius) return;
        const double room =
            leeway.radius -
            distance(grains_.position_after(slot, now, world_.gravity), leeway.position);
        substep_.duration =
            std::min(substep_.duration, now + std::max(room, 1e-3 * leeway.radius) / speed);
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
    return x.time != y.time ? x.time > y.time : x.link > y.link;
};

}  // namespace

void Impacts::resolve(Grains& grains, const Contacts& contacts, const World& world,
                      Substep& substep, const Workers& workers, Ledger& ledger, Witness& witness) {
    hits_.assign(grains.motions.size(), 0);
    Resolver resolver(grains, contacts, world, substep, hits_);
    fast_.resize(grains.motions.size());
    for (std::uint32_t slot = 0; slot < fast_.size(); ++slot)
        fast_[slot] = resolver.is_fast(slot) ? 1 : 0;
    found_.resize(Workers::chunks_in(grains.links.size()));
    workers.for_each_chunk(grains.links.size(), [&](std::uint32_t first, std::uint32_t end) {
        std::vector<Event>& events = found_[first / Workers::chunk_size];
        events.clear();
        // Listing them first spares a branch that cannot be foreseen.
        std::array<std::uint32_t, Workers::chunk_size> lively;
        std::size_t count = 0;
        for (std::uint32_t link = first; link < end; ++link) {
            lively[count] = link;
            count += fast_[grains.links[link].a] | fast_[grains.links[link].b];
        }
        const std::size_t moving = std::exchange(count, 0);
        for (std::size_t i = 0; i < moving; ++i) {
            const std::uint32_t link = lively[i];
            lively[count] = link;
            count += resolver.may_bounce(grains.links[link]) ? 1 : 0;
        }
        for (const std::uint32_t link : std::span(lively).first(count)) {
            resolver.predict(link, 0, [&](const Event& event) { events.push_back(event); });
        }
    });
    heap_.clear();
    for (const std::vector<Event>& events : found_)
        heap_.insert(heap_.end(), events.begin(), events.end());
    std::ranges::make_heap(heap_, later);

    const auto schedule = [&](const Event& event) {
        heap_.push_back(event);
        std::ranges::push_heap(heap_, later);
    };
    while (!heap_.empty() && heap_.front().time < substep.duration) {
        const Event event = heap_.front();
        std::ranges::pop_heap(heap_, later);
        heap_.pop_back();
        const Link& link = grains.links[event.link];
        if (event.hits != resolver.hits_of(link)) continue;
        witness.before_impact(link, event.time);
        witness.after_impact(link, event.time, resolver.carry_out(event, ledger));
        for (const std::uint32_t slot : {link.a, link.b}) {
            if (slot >= grains.size()) continue;
            for (std::uint32_t i = grains.first_link[slot]; i < grains.first_link[slot + 1]; ++i) {
                resolver.predict(grains.links_of[i], event.time, schedule);
            }
        }
    }
}

}  // namespace carom::stepped
