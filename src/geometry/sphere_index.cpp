#include "geometry/sphere_index.hpp"

namespace carom {
namespace {

constexpr double most_cells = 1e15;
/// A cell's width in radii. A search then visits two cells along each axis, seldom three.
constexpr double cell_radii = 3.5;

}  // namespace

SphereIndex::Cell SphereIndex::cell_of(const SizeClass& size_class, Vec3 point) const {
    const Vec3 scaled = (point - space_.low) * size_class.cells_per_length;
    Cell cell{};
    for (int axis = 0; axis < 3; ++axis) {
        const double bounded = std::clamp(scaled[axis], -2 * most_cells, 2 * most_cells);
        const auto whole = static_cast<std::int64_t>(bounded);
        cell[axis] = whole - (bounded < static_cast<double>(whole) ? 1 : 0);
    }
    return cell;
}

SphereIndex::SizeClass& SphereIndex::class_for(double radius) {
    const int exponent = std::ilogb(radius);
    const auto found = std::ranges::find(classes_, exponent, &SizeClass::exponent);
    if (found != classes_.end()) return *found;

    SizeClass& added = classes_.emplace_back();
    added.exponent = exponent;
    added.buckets.assign(16, none);
    for (int axis = 0; axis < space_.dimensions; ++axis) {
        added.cells_per_length[axis] = 1 / (cell_radii * radius);
        if (!space_.periodic[axis]) continue;
        const double cells = std::clamp(
            std::floor(space_.size[axis] * added.cells_per_length[axis]), 1.0, most_cells);
        added.period[axis] = static_cast<std::int64_t>(cells);
        added.cells_per_length[axis] = cells / space_.size[axis];
    }
    return added;
}

void SphereIndex::link(SizeClass& size_class, std::uint32_t index) {
    Entry& entry = size_class.entries[index];
    std::uint32_t& head = size_class.buckets[entry.key & (size_class.buckets.size() - 1)];
    entry.next = head;
    head = index;
}

void SphereIndex::insert(Vec3 center, double radius, std::uint32_t tag) {
    SizeClass& size_class = class_for(radius);
    size_class.largest_radius = std::max(size_class.largest_radius, radius);
    const auto index = static_cast<std::uint32_t>(size_class.entries.size());
    if (index >= size_class.buckets.size() / 2) {
        size_class.buckets.assign(size_class.buckets.size() * 2, none);
        for (std::uint32_t i = 0; i < index; ++i) link(size_class, i);
    }
    // Only a class that holds a good share of them is given room for all.
    if (index == expected_ / 8) size_class.entries.reserve(expected_);
    size_class.entries.push_back(
        {center, radius, tag, none, key_of(size_class, cell_of(size_class, center))});
    link(size_class, index);
}

}  // namespace carom
