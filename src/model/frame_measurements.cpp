#include "model/frame_measurements.hpp"

#include "model/totals.hpp"

namespace carom {

Measurements measurements_of(const Snapshot& snapshot) {
    const Space space(snapshot);
    const Totals totals(snapshot.spheres, space);
    Measurements m{.time = snapshot.time, .spheres = std::ssize(snapshot.spheres)};
    m.kinetic_energy = totals.kinetic_energy();
    m.momentum = totals.momentum();
    m.volume = space.volume();
    m.packing = totals.packing(space);
    if (totals.count() > 0) m.temperature = totals.temperature(space.dimensions);
    return m;
}

}  // namespace carom
