#include "physics/stepped/impact_predictor.hpp"

#include "physics/solver_choice.hpp"

namespace carom::stepped {
namespace {

/// A pair that has had this many impacts in one substep has collapsed into a lasting contact.
constexpr std::uint32_t most_inelastic_hits = 32;
constexpr std::uint32_t most_elastic_hits = 4096;
/// Dead spheres in free flight come to one speed by impacts alone, for as long as this many
/// suffice. Springs would throw a long row of them apart again.
constexpr std::uint32_t dead_hits_in_scene = 100'000;

/// In radii: how far a pair may close in one substep, once it is left to its spring.
constexpr double longest_stride = 0.008;

/// A hollow surface curves back to meet a sphere that grazes it, as gravity would bring it back.
bool grazes_hollow(const Assembly& assembly, const NeighborPair& pair, double closing) {
    constexpr double least_angle = 5e-3;
    const Ghost& ghost = assembly.ghost_of(pair);
    return !ghost.is_convex() && closing < least_angle * length(assembly.bodies[pair.a].velocity -
                                                                ghost.surface.velocity);
}

bool are_dead(double restitution, const World& world) {
    return restitution < least_exact_restitution && world.gravity == Vec3{0};
}

}  // namespace

ApproachTest approach_test(const World& world, const ContactModel& model, double duration) {
    const bool is_dead = are_dead(world.laws.least_restitution(), world);
    // Where nothing presses dead spheres, springs that took more as they gave way would store a
    // part of each blow, and then throw them apart.
    const bool stays_slack =
        is_dead && !world.walls_move() && !world.holds_pressure && world.drives.empty();
    return {duration, model.gentle_speed(), stays_slack ? 0 : 2 * model.frequency(),
            model.top_contact_speed(), is_dead ? 1e-4 : 5e-13};
}

ImpactPredictor::ImpactPredictor(const Assembly& assembly, const ContactSolver& contacts,
                                 const World& world, const ContactModel& model,
                                 const Substep& substep, const FloatBodies& flights,
                                 std::span<const std::uint32_t> hits)
    : assembly_(assembly),
      contacts_(contacts),
      world_(world),
      substep_(substep),
      flights_(flights),
      hits_(hits),
      test_(approach_test(world, model, substep.duration)),
      rough_test_(test_, flights, world.space),
      frequency_(model.frequency()),
      is_long_(substep.planned > 1.001 * substep.stable) {}

inline bool ImpactPredictor::may_meet(std::uint32_t number, double now) const {
    const NeighborPair& pair = assembly_.pairs[number];
    const Body& a = assembly_.bodies[pair.a];
    const Body& b = assembly_.bodies[pair.b];
    const Vec3 velocity = b.velocity - a.velocity;
    Vec3 offset = b.position - a.position + velocity * now;
    if (pair.wraps()) offset += Vec3(pair.periods()) * world_.space.size;
    const double reach = a.radius + b.radius;
    const double approach = dot(offset, velocity);
    const double overlap = reach * reach - squared(offset);
    const double hair = 2 * test_.negligible_gap * reach * reach;
    const double taken =
        !is_long_ && contacts_.is_lasting(number) ? test_.taken(overlap, reach) : 0;
    return overlap + hair > approach * 2 * (substep_.duration - now) && -approach > taken;
}

void ImpactPredictor::predict_all(PairShortlist& shortlist, const Workers& workers,
                                  std::vector<ImpactEvent>& events) const {
    const std::span<const std::uint32_t> approaching = shortlist.find_approaching(
        assembly_, flights_, world_.space, test_,
        is_long_ ? std::span<const std::uint64_t>() : contacts_.lasting_bits(), workers);
    // Those pairs, and then all with ghosts.
    const auto spheres = static_cast<std::uint32_t>(approaching.size());
    const auto predict_chunk = [&](std::uint32_t first, std::uint32_t end) {
        std::vector<ImpactEvent> found;
        const std::uint32_t middle = std::clamp(spheres, first, end);
        for (std::uint32_t i = first; i < middle; ++i) {
            if (may_meet(approaching[i], 0)) predict(approaching[i], 0, found);
        }
        if (middle < end)
            predict_boundaries(
                std::span(assembly_.awake_ghosts).subspan(middle - spheres, end - middle), found);
        return found;
    };
    for (const std::vector<ImpactEvent>& part :
         workers.by_chunk(spheres + assembly_.awake_ghosts.size(), predict_chunk))
        events.insert(events.end(), part.begin(), part.end());
}

void ImpactPredictor::predict_after(const NeighborPair& hit, double now,
                                    std::vector<ImpactEvent>& events) const {
    RoughTest test = rough_test_;
    test.follow(flights_);
    test.start = static_cast<float>(now / flights_.units().time);
    // The pairs of both spheres are tested in one go, which takes little longer than those of one.
    constexpr std::size_t most_at_once = 32;
    std::array<std::uint32_t, most_at_once> numbers;
    std::array<NeighborPair, most_at_once> pairs;
    std::size_t count = 0;
    std::uint64_t lasting = 0;
    const auto test_waiting = [&] {
        PairBits bits;
        test_pairs(std::span(pairs).first(count), test, &bits);
        visit_bits(bits.approaching(is_long_ ? 0 : lasting), 0, [&](std::uint32_t i) {
            if (may_meet(numbers[i], now)) predict(numbers[i], now, events);
        });
        count = lasting = 0;
    };
    const std::uint32_t sphere_pairs = assembly_.sphere_pairs();
    const std::span lasting_bits = contacts_.lasting_bits();
    for (const std::uint32_t slot : {hit.a, hit.b}) {
        if (slot >= assembly_.size()) continue;
        for (const std::uint32_t number : assembly_.pairs_at(slot)) {
            if (number >= sphere_pairs) {
                predict(number, now, events);
                continue;
            }
            numbers[count] = number;
            pairs[count] = assembly_.pairs[number];
            lasting |= bit_of(lasting_bits, number) << count;
            if (++count == most_at_once) test_waiting();
        }
    }
    if (count > 0) test_waiting();
}

ImpactPredictor::Meeting ImpactPredictor::meet_sphere(const NeighborPair& pair, double now) const {
    const Body& a = assembly_.bodies[pair.a];
    const Body& b = assembly_.bodies[pair.b];
    const Vec3 velocity = b.velocity - a.velocity;
    Vec3 offset = b.position - a.position;
    if (pair.wraps()) offset += Vec3(pair.periods()) * world_.space.size;
    offset += velocity * now;
    const double reach = a.radius + b.radius;

    double wait = time_to_contact(offset, a.velocity, b.velocity, reach);
    if (wait == never) return {};
    // A row of spheres must pass a blow on in one instant, whatever hairs' breadths lie between
    // them.
    if (squared(offset) < reach * reach * (1 + 2 * test_.negligible_gap)) wait = 0;
    offset += velocity * wait;
    const double distance = length(offset);
    const Vec3 normal = offset * (1 / distance);
    return {wait, -dot(normal, velocity), reach - distance,
            dot(normal, assembly_.loads[pair.a].force - assembly_.loads[pair.b].force)};
}

/// Nothing bounces that what presses it would bring back before a spring could.
double ImpactPredictor::least_bouncing_speed(const Meeting& meeting, double radius,
                                             bool lasting) const {
    const double pressing = std::max(meeting.pressing, 0.0);
    double speed =
        std::max(std::sqrt(2 * pressing * least_hop * radius), 2 * pressing / frequency_);
    if (lasting) {
        speed = std::max(
            speed, test_.gentle_speed + test_.speed_per_overlap * std::max(meeting.overlap, 0.0));
    }
    // Below the second speed, the order of kicks and flights would decide whether they close.
    return std::max(std::min(speed, test_.top_speed),
                    std::abs(meeting.pressing) * std::min(substep_.planned, substep_.stable));
}

std::uint32_t ImpactPredictor::most_hits(const ContactLaw& law) const {
    if (law.is_elastic()) return most_elastic_hits;
    if (!are_dead(law.restitution, world_)) return most_inelastic_hits;
    return std::max(most_inelastic_hits, dead_hits_in_scene / assembly_.size());
}

[[gnu::flatten, gnu::noinline]] void ImpactPredictor::predict(
    std::uint32_t number, double now, std::vector<ImpactEvent>& events) const {
    using Kind = ImpactEvent::Kind;
    const NeighborPair& pair = assembly_.pairs[number];
    const bool on_boundary = assembly_.is_boundary(pair);
    const Meeting meeting = on_boundary ? meet_boundary(pair, now) : meet_sphere(pair, now);
    const double time = now + meeting.wait;
    if (time >= substep_.duration || assembly_.rests(pair)) return;

    const ContactLaw& law = assembly_.law_of(pair, world_);
    const bool lasting = contacts_.is_lasting(number);
    if (lasting && law.stick) return;
    const Body& a = assembly_.bodies[pair.a];
    const double radius =
        on_boundary ? a.radius : std::min(a.radius, assembly_.bodies[pair.b].radius);
    const auto temperature = on_boundary && !law.stick
                                 ? assembly_.boundary_of(pair, world_).temperature()
                                 : std::nullopt;
    const double speed =
        std::max(meeting.closing, temperature ? std::sqrt(*temperature * a.inverse_mass) : 0);
    const std::uint32_t hits = hits_of(pair);
    // Inelastic impacts that follow one another dwindle without end.
    const double least = std::max(least_bouncing_speed(meeting, radius, lasting),
                                  hits > 0 && !law.is_elastic() ? 1e-2 * test_.gentle_speed : 0);
    const bool is_fast = speed > least && !(on_boundary && grazes_hollow(assembly_, pair, speed));
    const bool covered = on_boundary && !world_.obstacles.empty() && (is_fast || !lasting) &&
                         is_covered(number, time);
    if (covered && law.stick) return;
    // A pinned sphere cannot bounce, but the touch will wake it.
    const bool is_pinned =
        !on_boundary && (assembly_.is_asleep(pair.a) || assembly_.is_asleep(pair.b));
    if (is_fast && !covered && !is_pinned &&
        hits < (temperature ? most_elastic_hits : most_hits(law))) {
        const bool bounces = !law.stick && (law.is_elastic() || speed >= substep_.rest_speed);
        events.push_back({time, number, hits, bounces ? Kind::bounce : Kind::dead_stop});
        return;
    }
    double latest_end = is_long_ ? time + substep_.stable : never;
    if (meeting.closing > 0 && !covered) {
        const double stride = longest_stride * radius / meeting.closing;
        // Elastic spheres that have only run out of impacts go on with them in the next substep.
        latest_end = std::min(latest_end,
                              is_fast && law.is_elastic() ? std::max(time, stride) : time + stride);
    }
    if (!lasting || latest_end < substep_.duration)
        events.push_back({time, number, hits, Kind::touch, latest_end});
}

}  // namespace carom::stepped
