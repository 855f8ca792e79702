#include "physics/exact/mender.hpp"

#include "base/hot.hpp"
#include "physics/exact/prediction.hpp"

namespace carom::exact {

inline double Mender::time_to_hit(Seams::Id id, const Flight& flight, double from,
                                  const Seams::Near& other) const {
    const double reach = seams_.ball_of(id).radius + seams_.ball_of(other.id).radius;
    double first = never;
    seams_.visit_stretches(other.id, from, [&](const Seams::Stretch& stretch) {
        // That is the impact with which the flight began.
        if (stretch.end == flight.time && stretch.partner == seams_.track(id).source_slot) return;
        const double time =
            pair_time(flight, stretch.flight, reach, stretch.image - other.image, world());
        if (time <= stretch.end) first = std::min(first, time);
    });
    return first;
}

/// By slot, so that neighbours follow one another and find their surroundings in the cache.
std::vector<SeamLog::Claim> Mender::false_claims(const SeamLog& log) const {
    std::vector<SeamLog::Claim> claims;
    std::ranges::copy_if(log.claims, std::back_inserter(claims), [&](const SeamLog::Claim& claim) {
        return !tiles_[claim.tile].seam.copied_legs.contains(claim.hash);
    });
    std::ranges::sort(claims, {}, &SeamLog::Claim::slot);
    return claims;
}

CAROM_HOT bool Mender::find_faults(std::span<const SeamLog::Claim> claims,
                                   std::vector<Loosening>& faults) const {
    // From a path to the cell of whatever it hits.
    const Vec3 room = window_.plan.largest_radius + 2.0 * window_.plan.scale.margin;
    std::vector<Seams::Near> near;
    for (const SeamLog::Claim& claim : claims) {
        const Seams::Id id = seams_.id_of(claim.slot);
        const Seams::Stretch own = seams_.stretch(id, claim.leg);
        if (claim.owns_partner) faults.push_back({own.end, id});

        const double radius = seams_.ball_of(id).radius;
        const double from = std::max(own.flight.time, window_.plan.scale.start);
        const Region swept = swept_by(own.flight, radius, from, own.end, world().gravity);
        const bool saw_own =
            window_.plan.tiling.lies_in_frame({swept.low - room, swept.high + room}, id.tile);
        if (!seams_.find_near(swept, near, saw_own ? id.tile : SeamLog::none)) return false;
        for (const Seams::Near& other : near) {
            if (other.id == id) continue;
            const double time = time_to_hit(id, own.flight, from, other);
            const bool is_known =
                time == own.end && seams_.track(other.id).source_slot == own.partner;
            if (time <= own.end && time < end() && !is_known)
                faults.push_back({time, other.id, id, own.flight.impacts});
        }
    }
    return true;
}

bool Mender::is_stale(const Loosening& loosening) const {
    if (seams_.track(loosening.sphere).loose_slot != SeamLog::none) return true;
    if (!loosening.hitter) return false;
    const std::uint32_t hitter = seams_.track(*loosening.hitter).loose_slot;
    return hitter != SeamLog::none && loose_.flights[hitter].impacts != loosening.hitter_impacts;
}

/// Strikes out the impact that ends a past leg.
bool Mender::withdraw(Seams::Id id, const Seams::Stretch& stretch) {
    TileReport& report = seams_.report_of(id);
    const SeamLog::PastLeg& leg = report.seam.legs[stretch.number];
    if (leg.place != SeamLog::none) report.withdrawn.push_back(leg.place);
    if (mended_.commits && !world().sensors.empty()) {
        world().sensors.count_entries(
            leg_of(stretch.flight, seams_.ball_of(id), stretch.end, world().gravity),
            withdrawn_entries_);
    }
    if (!seams_.has_track(leg.partner)) return false;
    loosenings_.push({stretch.end, seams_.id_of(leg.partner)});
    return true;
}

bool Mender::loosen(Seams::Id id, double now) {
    SeamLog::Track& track = seams_.track(id);
    const std::uint32_t slot = track.loose_slot = static_cast<std::uint32_t>(loose_.size());
    ids_.push_back(id);
    loose_.append_one(window_.result, track.result_slot);
    bool is_first = true;
    bool is_sound = true;
    seams_.visit_stretches(id, now, [&](const Seams::Stretch& stretch) {
        if (stretch.number == SeamLog::none) return;
        is_sound &= withdraw(id, stretch);
        if (!std::exchange(is_first, false)) return;
        const std::uint32_t index = loose_.flights[slot].index;
        loose_.flights[slot] = stretch.flight;
        loose_.flights[slot].index = index;
        loose_.balls[slot].image = stretch.image;
        if (!loose_.spinners.empty())
            loose_.spinners[slot] = seams_.report_of(id).seam.spinners[stretch.number];
    });
    // The flight must have begun before now. An earlier one may not have been logged.
    return is_sound && loose_.flights[slot].time < now && predict(slot, now);
}

CAROM_HOT bool Mender::predict(std::uint32_t slot, double now) {
    const Flight& flight = loose_.flights[slot];
    const Ball& ball = loose_.balls[slot];
    const Region swept = swept_by(flight, ball.radius, now, end(), world().gravity);
    if (!seams_.find_near(swept, near_)) return false;
    seams_.widen(ids_[slot], swept, ball.image);

    const auto offer = [&](const Event& event) {
        if (event.time < end()) events_.push(event);
    };
    for (const Seams::Near& near : near_) {
        const std::uint32_t other = seams_.track(near.id).loose_slot;
        if (other == SeamLog::none) {
            const double time = time_to_hit(ids_[slot], flight, now, near);
            if (time < end()) loosenings_.push({time, near.id, ids_[slot], flight.impacts});
        } else if (other != slot) {
            const glm::ivec3 shift = loose_.balls[other].image - near.image;
            const double time = pair_time(flight, loose_.flights[other],
                                          ball.radius + loose_.balls[other].radius, shift, world());
            Event event;
            write_pair_event(loose_, {time, slot, other, shift, Event::Kind::pair}, event);
            offer(event);
        }
    }
    offer(wall_event(loose_, slot, world()));
    world().obstacles.visit_near(swept, [&](const ObstacleCopy& copy) {
        offer(obstacle_event(loose_, slot, copy, world(), end()));
    });
    return true;
}

bool Mender::carry_out(const Event& event) {
    const bool is_pair = event.b != event.a;
    if (mended_.commits && !world().sensors.empty()) {
        const auto count_entries = [&](std::uint32_t slot) {
            world().sensors.count_entries(leg_of(loose_, slot, event.time, world().gravity),
                                          mended_.entered);
        };
        count_entries(event.a);
        if (is_pair) count_entries(event.b);
    }
    Event in_source = event;
    in_source.a = seams_.track(ids_[event.a]).source_slot;
    in_source.b = seams_.track(ids_[event.b]).source_slot;
    mended_.add(in_source, window_.collider.carry_out(loose_, event));
    return predict(event.a, event.time) && (!is_pair || predict(event.b, event.time));
}

bool Mender::run_events() {
    // Beyond this, running the tiles again is quicker.
    const std::size_t most_impacts = 1000 + window_.source.size() / 8;
    double now = window_.plan.scale.start;
    while (!loosenings_.empty() || !events_.empty()) {
        if (events_.empty() ||
            (!loosenings_.empty() && loosenings_.top().time <= events_.next().time)) {
            const Loosening next = loosenings_.top();
            loosenings_.pop();
            if (is_stale(next)) continue;
            if (next.time < std::exchange(now, next.time) || !loosen(next.sphere, now))
                return false;
        } else {
            const Event next = events_.next();
            events_.pop();
            if (next.is_stale(loose_)) continue;
            const bool ties = !mended_.times.empty() && mended_.times.back() == next.time;
            if (ties || mended_.times.size() == most_impacts ||
                next.time < std::exchange(now, next.time) || !carry_out(next))
                return false;
        }
    }
    return true;
}

bool Mender::mend(const Workers& workers) {
    mended_.clear(window_.plan.commits, 0, world().sensors.size());
    withdrawn_entries_.assign(world().sensors.size(), 0);
    std::vector<std::optional<std::vector<Loosening>>> faults(tiles_.size());
    const auto check_tile = [&](std::size_t tile, std::size_t) {
        std::vector<Loosening> found;
        if (tiles_[tile].is_orderly && find_faults(false_claims(tiles_[tile].seam), found))
            faults[tile] = std::move(found);
    };
    workers.for_each_chunk(tiles_.size(), check_tile, 1);
    for (const auto& found : faults) {
        if (!found) return false;
        for (const Loosening& fault : *found) loosenings_.push(fault);
    }
    if (!run_events()) return false;

    for (std::uint32_t slot = 0; slot < loose_.size(); ++slot)
        window_.result.copy_one(seams_.track(ids_[slot]).result_slot, loose_, slot);
    std::ranges::transform(mended_.entered, withdrawn_entries_, mended_.entered.begin(),
                           std::minus{});
    for (TileReport& report : tiles_) {
        std::ranges::sort(report.withdrawn);
        report.withdrawn.erase(std::ranges::unique(report.withdrawn).begin(),
                               report.withdrawn.end());
    }
    return true;
}

}  // namespace carom::exact
