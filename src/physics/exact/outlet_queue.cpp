#include "physics/exact/outlet_queue.hpp"

namespace carom::exact {

void OutletQueue::reset(const World& world, const Bodies& bodies) {
    order_.clear();
    forecasts_.assign(world.outlets.empty() ? 0 : bodies.size(), {});
    for (std::size_t slot = 0; slot < forecasts_.size(); ++slot)
        forecast(world, bodies.flights[slot], bodies.balls[slot].material);
}

void OutletQueue::forecast(const World& world, const Flight& flight, int material) {
    Forecast& own = forecasts_[flight.index];
    if (own.time() != never) order_.erase({own.time(), flight.index});
    own = {{flight.position, flight.velocity, world.gravity, material}, flight.time, {0, false}};
    search_on(world, flight.index);
}

void OutletQueue::search_on(const World& world, std::uint32_t index) {
    Forecast& own = forecasts_[index];
    own.clear = world.outlets.clear_for(own.path, own.clear.wait);
    if (own.time() != never) order_.emplace(own.time(), index);
}

double OutletQueue::first_entry(const World& world, double until) {
    while (!order_.empty()) {
        const auto [time, index] = *order_.begin();
        if (time > until || forecasts_[index].clear.enters) return time;
        order_.erase(order_.begin());
        search_on(world, index);
    }
    return never;
}

void OutletQueue::take_entered(const World& world, double now,
                               std::vector<std::uint32_t>& entered) {
    while (first_entry(world, now) <= now) {
        entered.push_back(order_.begin()->second);
        order_.erase(order_.begin());
    }
}

}  // namespace carom::exact
