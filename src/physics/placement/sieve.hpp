#pragma once

#include "base/floats.hpp"
#include "base/large_array.hpp"
#include "model/space.hpp"

namespace carom {

/// A quick first opinion on whether a place is free, among very many spheres of about one size.
/// Each cell holds a few spheres side by side in floats, which are tested without a branch.
class Sieve {
public:
    enum class Verdict { free, taken, unsure };

    /// For a few spheres, or a thin gas, it keeps nothing and is always unsure.
    Sieve(const Space& confines, double largest_radius, std::size_t count);

    [[nodiscard]] Verdict judge(Vec3 center, double radius) const;
    void add(Vec3 center, double radius);

private:
    struct Lanes {
        // In cells. Those of an empty lane are far away.
        Floats x = Floats{} - 1e6F;
        Floats y{};
        Floats z{};
        Floats radius{};
    };
    using Cell = std::array<Lanes, 2>;

    /// In cells, of which an empty layer surrounds the confines.
    [[nodiscard]] Vec3 place_of(Vec3 center) const {
        return (center - low_) * cells_per_length_ + 1.0;
    }
    [[nodiscard]] std::size_t number_of(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.z) * counts_.y + cell.y) * counts_.x + cell.x;
    }

    Vec3 low_;
    double cells_per_length_;
    glm::ivec3 counts_{0};
    Region clear_of_periods_;
    float rounding_ = 0;
    LargeArray<Cell> cells_;
    std::vector<std::uint8_t> sizes_;
};

}  // namespace carom
