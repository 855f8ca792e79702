#include "physics/exact/tile_run.hpp"

#include "base/hot.hpp"

namespace carom::exact {
namespace {

/// A window holds about one event for each sphere.
constexpr std::size_t most_events_a_sphere = 8;

std::uint64_t hash_of(const Flight& flight) {
    std::uint64_t salt = scrambled(rank_of(flight.index, flight.impacts));
    std::uint64_t hash = 0;
    for (const double number :
         {flight.position.x, flight.position.y, flight.position.z, flight.velocity.x,
          flight.velocity.y, flight.velocity.z, flight.time}) {
        hash += scrambled(salt + std::bit_cast<std::uint64_t>(number));
        salt = std::rotl(salt, 9);
    }
    return hash;
}

/// Whether the present leg of a sphere with this mark may touch a region other than its owner's.
bool may_trespass(unsigned mark) {
    return (mark & ((mark & BorderMarks::is_copy) != 0 ? BorderMarks::meets_region
                                                       : BorderMarks::leaves_region)) != 0;
}

/// Makes boxes around spheres. The box around those at both ends of a leg holds all of that leg.
class BoxMaker {
public:
    BoxMaker(const World& world, double duration)
        : fall_(Doubles{world.gravity.x, world.gravity.y, world.gravity.z} / 2),
          sag_((fall_ < 0 ? -fall_ : fall_) * (duration * duration / 4)),
          origin_{world.space.low.x, world.space.low.y, world.space.low.z} {}

    [[nodiscard]] FloatBox after(double elapsed, const Vec3& position, const Vec3& velocity,
                                 double radius) const {
        const Doubles center =
            Doubles{position.x, position.y, position.z} +
            elapsed * (Doubles{velocity.x, velocity.y, velocity.z} + fall_ * elapsed) - origin_;
        const Doubles reach = sag_ + reach_in_radii * radius;
        return {__builtin_convertvector(center - reach, Floats),
                __builtin_convertvector(center + reach, Floats)};
    }

private:
    Doubles fall_;
    Doubles sag_;
    Doubles origin_;
};

}  // namespace

void TileRun::open(std::span<const SizeClass> classes, const Tuning& tuning) {
    const TilePlan& plan = window_->plan;
    Coverage coverage = plan.tiling.coverage(tile_, scale().occupied, plan.halo + scale().radius);
    coverage.share =
        static_cast<double>(members_.size()) / static_cast<double>(window_->source.size());
    const Region region = plan.tiling.region(tile_);
    kernel_.reset(window_->collider);
    kernel_.open(plan_window(scale(), classes, world().space, coverage, tuning), window_->source,
                 members_, bodies_,
                 BorderMarks::Border{region, {region.low + plan.seam, region.high - plan.seam}});
    marks_ = kernel_.marks();
    mark_copies();
}

void TileRun::mark_copies() {
    // In locals, as a byte that is written might be any member.
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    const std::span<const std::uint16_t> owners = window_->owners;
    const std::span<std::uint8_t> marks = marks_;
    const std::size_t tile = tile_;
    for (std::uint32_t slot = 0; slot < origins.size(); ++slot) {
        marks[slot] |= (BorderMarks::is_copy | BorderMarks::leaves_core) *
                       unsigned{owners[origins[slot]] != tile};
    }
}

[[gnu::noinline, gnu::flatten]] void TileRun::share_leg(std::uint32_t slot, std::uint32_t partner,
                                                        double time, std::uint32_t leg) {
    if ((marks_[slot] & BorderMarks::is_doubtful) != 0) return;
    const Flight& flight = bodies_.flights[slot];
    const std::uint64_t cause = partner == slot ? 0 : scrambled(hash_of(bodies_.flights[partner]));
    const std::uint64_t hash =
        hash_of(flight) + scrambled(cause + std::bit_cast<std::uint64_t>(time));
    if (!is_own(slot)) return copied_legs_.push_back(hash);

    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    const std::size_t partners_tile = is_own(partner) ? tile_ : window_->owners[origins[partner]];
    const auto claim = [&](std::size_t tile) {
        report_->seam.claims.push_back(
            {hash, origins[slot], leg, static_cast<std::uint16_t>(tile), tile == partners_tile});
    };
    if (partners_tile != tile_) claim(partners_tile);
    window_->plan.tiling.visit_tiles(
        swept_by(flight, bodies_.balls[slot].radius, std::max(flight.time, scale().start), time,
                 world().gravity),
        [&](std::size_t touched) {
            if (touched != tile_ && touched != partners_tile) claim(touched);
        });
}

/// Until `link_tracks`, the leg's `partner` and `next` hold slots of the tile: the partner's, and
/// that of the sphere itself.
inline void TileRun::log_leg(std::uint32_t slot, std::uint32_t partner, std::uint32_t place) {
    const Flight& flight = bodies_.flights[slot];
    SeamLog::PastLeg& leg = append_unset(report_->seam.legs);
    leg.position = flight.position;
    leg.velocity = flight.velocity;
    leg.time = flight.time;
    leg.impacts = flight.impacts;
    leg.next = slot;
    leg.partner = partner;
    leg.place = place;
    if (any(world().space.periodic)) report_->seam.images.push_back(bodies_.balls[slot].image);
    if (!bodies_.spinners.empty()) report_->seam.spinners.push_back(bodies_.spinners[slot]);
}

inline void TileRun::end_legs(const Event& event) {
    const auto place =
        is_own(event.a) ? static_cast<std::uint32_t>(report_->times.size()) : SeamLog::none;
    const bool crosses = is_own(event.a) != is_own(event.b);
    const auto end_leg = [&](std::uint32_t slot, std::uint32_t partner) {
        // Whatever a sphere in a seam hits is logged too, as it may have to be mended.
        const unsigned mark = marks_[slot];
        marks_[slot] =
            (mark & (BorderMarks::is_copy | BorderMarks::is_doubtful)) | BorderMarks::leaves_core;
        if (crosses || may_trespass(mark))
            share_leg(slot, partner, event.time,
                      static_cast<std::uint32_t>(report_->seam.legs.size()));
        if (is_own(slot)) log_leg(slot, partner, place);
    };
    end_leg(event.a, event.b);
    if (event.b != event.a) end_leg(event.b, event.a);
}

inline void TileRun::count_entries(std::uint32_t slot, double time) {
    if (is_own(slot))
        world().sensors.count_entries(leg_of(bodies_, slot, time, world().gravity),
                                      report_->entered);
}

CAROM_HOT void TileRun::run_events() {
    TileReport& report = *report_;
    const bool counts = report.commits && !world().sensors.empty();
    double now = scale().start;
    double latest = now;
    std::size_t budget = most_events_a_sphere * (bodies_.size() + 100);
    while (const Event* event = kernel_.next_impact(bodies_, now, HUGE_VAL, budget)) {
        bool reports = true;
        bool concerns_own = true;
        if (((marks_[event->a] | marks_[event->b]) & BorderMarks::leaves_core) != 0) {
            end_legs(*event);
            reports = is_own(event->a);
            concerns_own = (marks_[event->a] & marks_[event->b] & BorderMarks::is_copy) == 0;
        }
        // Copies that have come round the tile's frame can overlap, and so meet in the past.
        if (now < latest) {
            if (concerns_own) break;
            marks_[event->a] |= BorderMarks::is_doubtful;
            marks_[event->b] |= BorderMarks::is_doubtful;
        }
        latest = std::max(latest, now);
        if (counts) {
            count_entries(event->a, now);
            if (event->b != event->a) count_entries(event->b, now);
        }
        const Impact& impact = kernel_.carry_out(bodies_);
        if (reports) report.add(*event, impact);
    }
    report.is_orderly = !kernel_.is_open();
}

/// Also starts the tracks, each with the box of its last leg.
CAROM_HOT void TileRun::end_last_legs(std::size_t first_slot) {
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    SeamLog& seam = report_->seam;
    Bodies& result = window_->result;
    const BoxMaker box_maker(world(), scale().end - scale().start);
    tracks_.resize(bodies_.size());
    auto result_slot = static_cast<std::uint32_t>(first_slot);
    for (std::uint32_t slot = 0; slot < bodies_.size(); ++slot) {
        if (may_trespass(marks_[slot])) share_leg(slot, slot, scale().end, SeamLog::none);
        if (!is_own(slot)) continue;
        if ((marks_[slot] & BorderMarks::leaves_core) != 0) {
            window_->tracks[origins[slot]] = tracks_[slot] =
                static_cast<std::uint32_t>(seam.tracks.size());
            SeamLog::Track& track = seam.tracks.emplace_back();
            track.source_slot = origins[slot];
            track.result_slot = result_slot;
            const Flight& flight = bodies_.flights[slot];
            const auto box_after = [&](double elapsed) {
                return box_maker.after(elapsed, flight.position, flight.velocity,
                                       bodies_.balls[slot].radius);
            };
            FloatBox box = box_after(scale().end - flight.time);
            box.take_in(box_after(std::max(0.0, scale().start - flight.time)));
            seam.boxes.leaves().push_back(box);
        }
        result.warm(std::min<std::size_t>(result_slot + slots_fetched_ahead, result.size() - 1));
        result.copy_one(result_slot++, bodies_, slot);
    }
}

/// Adds the past legs to their tracks and boxes.
CAROM_HOT void TileRun::link_tracks() {
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    SeamLog& seam = report_->seam;
    const BoxMaker box_maker(world(), scale().end - scale().start);
    std::vector<FloatBox>& boxes = seam.boxes.leaves();
    for (auto number = static_cast<std::uint32_t>(seam.legs.size()); number-- > 0;) {
        if (number >= 3 * slots_fetched_ahead) {
            prefetch(&seam.legs[number - 3 * slots_fetched_ahead].next);
            const SeamLog::PastLeg& later = seam.legs[number - 2 * slots_fetched_ahead];
            prefetch(&tracks_[later.next]);
            prefetch(&origins[later.partner]);
            prefetch(&bodies_.balls[later.next]);
            const std::uint32_t track = tracks_[seam.legs[number - slots_fetched_ahead].next];
            prefetch(&seam.tracks[track]);
            prefetch(&boxes[track]);
        }
        SeamLog::PastLeg& leg = seam.legs[number];
        const Ball& ball = bodies_.balls[leg.next];
        const std::uint32_t track = tracks_[leg.next];
        leg.partner = origins[leg.partner];
        leg.next = std::exchange(seam.tracks[track].first_leg, number);
        const Vec3 position =
            seam.images.empty() || seam.images[number] == ball.image
                ? leg.position
                : leg.position + Vec3(seam.images[number] - ball.image) * world().space.size;
        boxes[track].take_in(box_maker.after(std::max(0.0, scale().start - leg.time), position,
                                             leg.velocity, ball.radius));
    }
    seam.boxes.build();
}

void TileRun::run(const TiledWindow& window, const Deal& deal, std::size_t tile,
                  std::span<const SizeClass> classes, const Tuning& tuning, TileReport& report) {
    window_ = &window;
    report_ = &report;
    tile_ = tile;
    deal.list_members(tile, members_);
    open(classes, tuning);
    report.clear(window.plan.commits, members_.size(), world().sensors.size());
    report.seam.clear(members_.size());
    copied_legs_.clear();

    run_events();
    end_last_legs(deal.owned_before(tile));
    link_tracks();
    report.seam.copied_legs.assign(copied_legs_);
    const std::span<const std::uint32_t> origins = kernel_.broad_phase().origins();
    for (Event& event : report.events) {
        event.a = origins[event.a];
        event.b = origins[event.b];
    }
    report.crowding.resize(classes.size());
    for (std::size_t level = 0; level < classes.size(); ++level)
        report.crowding[level] = kernel_.broad_phase().crowding(level);
}

}  // namespace carom::exact
