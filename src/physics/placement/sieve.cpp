#include "physics/placement/sieve.hpp"

namespace carom {
namespace {

constexpr std::uint8_t cell_capacity = 8;

}  // namespace

Sieve::Sieve(const Space& confines, double largest_radius, std::size_t count)
    : low_(confines.low), cells_per_length_(1 / (4.01 * largest_radius)) {
    if (confines.dimensions == 2) low_.z = confines.center().z;
    const Vec3 inner = confines.extent() * cells_per_length_;
    const Vec3 counts = floor(inner) + 3.0;
    if (count < 10'000 || counts.x * counts.y * counts.z > static_cast<double>(count)) return;
    counts_ = counts;
    clear_of_periods_ = {mix(Vec3{0}, Vec3{1.5}, confines.periodic),
                         mix(counts, inner + 0.5, confines.periodic)};
    rounding_ = static_cast<float>(0x1p-20 * largest_part(counts));
    cells_.resize(number_of(counts_ - 1) + 1);
    sizes_.resize(cells_.size());
}

void Sieve::add(Vec3 center, double radius) {
    if (cells_.empty()) return;
    const Vec3 place = place_of(center);
    const std::size_t number = number_of(place);
    const std::uint8_t size = sizes_[number];
    sizes_[number] = std::min<std::uint8_t>(size, cell_capacity) + 1;
    if (size >= cell_capacity) return;
    Lanes& lanes = cells_[number][size / 4];
    lanes.x[size % 4] = static_cast<float>(place.x);
    lanes.y[size % 4] = static_cast<float>(place.y);
    lanes.z[size % 4] = static_cast<float>(place.z);
    lanes.radius[size % 4] = static_cast<float>(radius * cells_per_length_);
}

Sieve::Verdict Sieve::judge(Vec3 center, double radius) const {
    if (cells_.empty()) return Verdict::unsure;
    const Vec3 place = place_of(center);
    const glm::vec3 own{place};
    const auto reach = static_cast<float>(radius * cells_per_length_);
    const glm::ivec3 first{place - 0.5};
    Floats least = Floats{} + 1;  // Of distance² − contact².
    bool sees_all = all(greaterThan(place, clear_of_periods_.low)) &&
                    all(lessThan(place, clear_of_periods_.high));
    for (int corner = 0; corner < 8; ++corner) {
        const std::size_t number =
            number_of(first + glm::ivec3{corner % 2, corner / 2 % 2, corner / 4});
        sees_all &= sizes_[number] <= cell_capacity;
        for (const Lanes& lanes : cells_[number]) {
            const Floats x = lanes.x - own.x;
            const Floats y = lanes.y - own.y;
            const Floats z = lanes.z - own.z;
            const Floats contact = lanes.radius + reach;
            least = lesser(least, x * x + y * y + z * z - contact * contact);
        }
    }
    const float excess = std::min({least[0], least[1], least[2], least[3]});
    if (excess < -rounding_) return Verdict::taken;
    return excess > rounding_ && sees_all ? Verdict::free : Verdict::unsure;
}

}  // namespace carom
