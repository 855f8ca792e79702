#pragma once

#include <set>
#include <vector>

#include "physics/neighbors/bodies.hpp"
#include "physics/world.hpp"

namespace carom::exact {

/// When each sphere's present flight enters an outlet, on the bodies' clocks. It follows from the
/// flights alone, so it is never saved.
class OutletQueue {
public:
    void reset(const World& world, const Bodies& bodies);

    /// Replaces the forecast of a sphere whose flight has changed.
    void forecast(const World& world, const Flight& flight, int material);
    /// The first entry, or a time after `until` if there is none by then.
    [[nodiscard]] double first_entry(const World& world, double until);
    /// Takes out those that have entered by `now`, and appends their indices.
    void take_entered(const World& world, double now, std::vector<std::uint32_t>& entered);

private:
    struct Forecast {
        Outlets::Path path;
        double start;
        Outlets::Clear clear;

        [[nodiscard]] double time() const { return start + clear.wait; }
    };

    void search_on(const World& world, std::uint32_t index);

    std::vector<Forecast> forecasts_;  // By index.
    std::set<std::pair<double, std::uint32_t>> order_;
};

}  // namespace carom::exact
