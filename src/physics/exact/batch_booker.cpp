#include "physics/exact/batch_booker.hpp"

#include "base/floats.hpp"
#include "base/hot.hpp"

namespace carom::exact {
namespace {

/// A matrix as its diagonal, and the parts [i][i + 1] and [i + 1][i], counting round.
struct Bands {
    explicit Bands(const Mat3& matrix)
        : diagonal{matrix[0][0], matrix[1][1], matrix[2][2]},
          upper{matrix[0][1], matrix[1][2], matrix[2][0]},
          lower{matrix[1][0], matrix[2][1], matrix[0][2]} {}

    [[nodiscard]] Mat3 matrix() const {
        return {Vec3{diagonal[0], upper[0], lower[2]}, Vec3{lower[0], diagonal[1], upper[1]},
                Vec3{upper[2], lower[1], diagonal[2]}};
    }

    Doubles diagonal;
    Doubles upper;
    Doubles lower;
};

/// A vector as x, y, z and as y, z, x.
struct Cycled {
    Cycled(const void* pair, std::size_t offset) {
        std::memcpy(&plain, static_cast<const std::byte*>(pair) + offset, sizeof plain);
        next = Doubles{plain[1], plain[2], plain[0], plain[3]};
    }

    Doubles plain;
    Doubles next;
};

}  // namespace

CAROM_HOT void BatchBooker::add_stresses() {
    const double density = space_.volume > 0 ? 1 / space_.volume : 0;
    Bands kinetic(kinetic_.tensor());
    Bands stress(ledger_.stress);
    double time = kinetic_.time();
    for (std::size_t i = 0, size = size_; i < size; ++i) {
        const Pair& pair = pairs_[i];
        const Cycled offset(&pair, offsetof(Pair, offset));
        const Cycled impulse(&pair, offsetof(Pair, impulse));
        const Cycled sum(&pair, offsetof(Pair, velocity_sum));
        const double span = pair.time - std::exchange(time, pair.time);
        const Doubles integral = kinetic.diagonal * span;
        const Doubles whole = (integral + offset.plain * impulse.plain) * density;
        stress.diagonal += whole;
        stress.upper += (kinetic.upper * span + offset.plain * impulse.next) * density;
        stress.lower += (kinetic.lower * span + offset.next * impulse.plain) * density;

        const Doubles along = impulse.plain * 0.5 * sum.plain;
        const Doubles across = impulse.plain * 0.5 * sum.next + impulse.next * 0.5 * sum.plain;
        kinetic.diagonal += along + along;
        kinetic.upper += across;
        kinetic.lower += across;
        std::memcpy(diagonals_[i].kinetic.data(), &integral, sizeof integral);
        std::memcpy(diagonals_[i].whole.data(), &whole, sizeof whole);
        diagonals_[i].duration = span;
    }
    kinetic_.set(time, kinetic.matrix());
    ledger_.stress = stress.matrix();
}

void BatchBooker::flush() {
    if (size_ == 0) return;
    add_stresses();
    const auto parts = std::span(parts_).first(std::exchange(size_, 0));
    const double dimensions = space_.dimensions;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto& [kinetic, whole, duration] = diagonals_[i];
        parts[i] = {duration, (kinetic[0] + kinetic[1] + kinetic[2]) / 2,
                    (whole[0] + whole[1] + whole[2]) / dimensions, 0};
    }
    ledger_.collisions += std::ssize(parts);
    ledger_.whole.add_ticks(parts);
    ledger_.lap.add_ticks(parts);
}

}  // namespace carom::exact
