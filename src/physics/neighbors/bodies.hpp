#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "base/large_array.hpp"
#include "carom/scene.hpp"

namespace carom {

/// A sphere's path since its last impact. Only an impact changes it; reading never does.
struct alignas(64) Flight {
    Vec3 position{0};
    Vec3 velocity{0};
    double time = 0;
    std::uint32_t impacts = 0;
    std::uint32_t index = 0;  ///< Its lasting place in the output, which breaks ties.

    [[nodiscard]] Vec3 position_at(double when, Vec3 gravity) const {
        const double elapsed = when - time;
        return position + elapsed * (velocity + gravity * (elapsed / 2));
    }
    [[nodiscard]] Vec3 velocity_at(double when, Vec3 gravity) const {
        return velocity + gravity * (when - time);
    }
    void move_to(double when, Vec3 gravity) {
        position = position_at(when, gravity);
        velocity = velocity_at(when, gravity);
        time = when;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(position, velocity, time, impacts, index);
    }
};

/// The rest of a sphere's state.
struct alignas(32) Ball {
    double radius = 0;
    double mass = 0;
    glm::ivec3 image{0};
    int material = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(radius, mass, image, material);
    }
};

/// What only spheres that turn, or whose impacts lose energy, need.
struct Spinner {
    Vec3 spin{0};
    glm::quat orientation{1, 0, 0, 0};
    double turned_until = 0;
    double last_impact = -HUGE_VAL;  ///< The last of a kind that could lead to collapse.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(spin, orientation, turned_until, last_impact);
    }
};

/// How far ahead a pass over many spheres asks for them.
inline constexpr std::uint32_t slots_fetched_ahead = 16;

/// Drops all but the items at these places, which are in rising order.
template <class Array>
void keep_at(std::span<const std::uint32_t> places, Array& items) {
    for (std::size_t i = 0; i < places.size(); ++i) items[i] = items[places[i]];
    items.resize(places.size());
}

/// All spheres, by slot. Each window sorts them anew, so a slot means nothing beyond its window.
struct Bodies {
    LargeArray<Flight> flights;
    LargeArray<Ball> balls;
    LargeArray<Spinner> spinners;  ///< Empty where no sphere needs one.

    /// With their clocks at 0, and without spinners.
    [[nodiscard]] static Bodies of(std::span<const Particle> spheres) {
        Bodies bodies;
        // Room that is never written takes no memory, and spares an inlet a copy of all.
        const std::size_t room = spheres.size() + spheres.size() / 16;
        bodies.flights.reserve(room);
        bodies.balls.reserve(room);
        bodies.append(spheres, false);
        return bodies;
    }

    /// They get the next indices, and their clocks read 0.
    void append(std::span<const Particle> spheres, bool with_spinners) {
        for (const Particle& sphere : spheres) {
            const auto index = static_cast<std::uint32_t>(size());
            flights.push_back({sphere.position, sphere.velocity, 0, 0, index});
            balls.push_back({sphere.radius, sphere.mass, sphere.image, sphere.material});
            if (with_spinners) spinners.push_back({sphere.spin, sphere.orientation});
        }
    }

    /// Drops all but these slots, which are in rising order.
    void keep(std::span<const std::uint32_t> slots) {
        keep_at(slots, flights);
        keep_at(slots, balls);
        if (!spinners.empty()) keep_at(slots, spinners);
    }

    [[nodiscard]] std::size_t size() const { return flights.size(); }

    /// For so many, like those of `model`, that are about to be written.
    void make_room(std::size_t count, const Bodies& model) {
        resize_anew(flights, count);
        resize_anew(balls, count);
        resize_anew(spinners, model.spinners.empty() ? 0 : count);
    }
    /// Copies the slot `from` of `source` to its own slot `to`.
    void copy_one(std::size_t to, const Bodies& source, std::size_t from) {
        flights[to] = source.flights[from];
        balls[to] = source.balls[from];
        if (!spinners.empty()) spinners[to] = source.spinners[from];
    }
    /// Copies the slot `from` of `source` to a new slot.
    void append_one(const Bodies& source, std::size_t from) {
        flights.push_back(source.flights[from]);
        balls.push_back(source.balls[from]);
        if (!source.spinners.empty()) spinners.push_back(source.spinners[from]);
    }
    /// Becomes the bodies in these slots of `source`.
    void gather(const Bodies& source, std::span<const std::uint32_t> slots) {
        make_room(slots.size(), source);
        const auto copy = [&](const auto& from, auto& to) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                prefetch(&from[slots[std::min(i + 2 * slots_fetched_ahead, slots.size() - 1)]]);
                to[i] = from[slots[i]];
            }
        };
        copy(source.flights, flights);
        copy(source.balls, balls);
        if (!spinners.empty()) copy(source.spinners, spinners);
    }

    /// The slot of each lasting index.
    [[nodiscard]] std::vector<std::uint32_t> slots_by_index() const {
        std::vector<std::uint32_t> slots(size());
        for (std::uint32_t slot = 0; slot < slots.size(); ++slot) slots[flights[slot].index] = slot;
        return slots;
    }

    /// In the order of the lasting indices, since slots depend on the windows and the threads.
    template <class Archive>
    void save(Archive& archive) const {
        Bodies ordered;
        ordered.gather(*this, slots_by_index());
        archive(ordered.flights, ordered.balls, ordered.spinners);
    }
    template <class Archive>
    void load(Archive& archive) {
        archive(flights, balls, spinners);
    }

    /// Starts fetching a sphere from memory.
    void warm(std::uint32_t slot) const {
        prefetch(&flights[slot]);
        prefetch(&balls[slot]);
    }
};

}  // namespace carom
