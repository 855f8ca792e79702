#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "geometry/locality.hpp"
#include "model/space.hpp"

namespace carom {

/// Finds the standing spheres that overlap a given one. Each size class has its own hashed grid,
/// so memory and time follow the count, whatever the box's volume or the range of radii.
class SphereIndex {
public:
    /// Told how many spheres to expect, it does not copy a long list to grow it.
    explicit SphereIndex(const Space& space, std::size_t expected = 0)
        : space_(space), expected_(expected) {}

    /// The centre must lie in the box along periodic axes.
    void insert(Vec3 center, double radius, std::uint32_t tag);

    /// Calls `visit(tag, offset)`, with the offset from `center` to the nearest image of each
    /// sphere that overlaps, until it returns false. Returns whether all were visited.
    template <class Visit>
    bool visit_overlaps(Vec3 center, double radius, Visit visit) const {
        return std::ranges::all_of(classes_, [&](const SizeClass& size_class) {
            return visit_near(size_class, center, radius, [&](const Entry& entry) {
                const Vec3 offset = space_.nearest_image(entry.center - center);
                const double reach = radius + entry.radius;
                return squared(offset) >= reach * reach || visit(entry.tag, offset);
            });
        });
    }

    [[nodiscard]] bool empty() const { return classes_.empty(); }

    [[nodiscard]] bool overlaps(Vec3 center, double radius) const {
        return !visit_overlaps(center, radius, [](std::uint32_t, Vec3) { return false; });
    }

private:
    static constexpr std::uint32_t none = ~0U;
    using Cell = std::array<std::int64_t, 3>;

    struct Entry {
        Vec3 center;
        double radius;
        std::uint32_t tag;
        std::uint32_t next;
        std::uint64_t key;  // Tells apart the cells that share a bucket.
    };

    struct SizeClass {
        int exponent = 0;
        double largest_radius = 0;
        Vec3 cells_per_length{0};
        Cell period{};  // 0 along an axis that does not wrap.
        std::vector<std::uint32_t> buckets;
        std::vector<Entry> entries;
    };

    /// The same for all periodic images of a cell.
    [[nodiscard]] static std::uint64_t key_of(const SizeClass& size_class, Cell cell) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::int64_t period = size_class.period[axis];
            if (period > 0 && (cell[axis] < 0 || cell[axis] >= period)) {
                cell[axis] = (cell[axis] % period + period) % period;
            }
        }
        return cell_key(cell[0], cell[1], cell[2]);
    }

    template <class Visit>
    bool visit_near(const SizeClass& size_class, Vec3 center, double radius, Visit visit) const {
        const double reach = (radius + size_class.largest_radius) * (1 + 1e-9);
        const Cell first = cell_of(size_class, center - reach);
        Cell last = cell_of(size_class, center + reach);
        double cells = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::int64_t period = size_class.period[axis];
            if (period > 0) last[axis] = std::min(last[axis], first[axis] + period - 1);
            cells *= static_cast<double>(last[axis] - first[axis] + 1);
        }
        if (cells > static_cast<double>(size_class.entries.size())) {
            return std::ranges::all_of(size_class.entries, visit);
        }
        for (std::int64_t z = first[2]; z <= last[2]; ++z) {
            for (std::int64_t y = first[1]; y <= last[1]; ++y) {
                for (std::int64_t x = first[0]; x <= last[0]; ++x) {
                    if (!visit_cell(size_class, key_of(size_class, {x, y, z}), visit)) return false;
                }
            }
        }
        return true;
    }

    template <class Visit>
    static bool visit_cell(const SizeClass& size_class, std::uint64_t key, Visit& visit) {
        std::uint32_t next = size_class.buckets[key & (size_class.buckets.size() - 1)];
        while (next != none) {
            const Entry& entry = size_class.entries[next];
            if (entry.key == key && !visit(entry)) return false;
            next = entry.next;
        }
        return true;
    }

    [[nodiscard]] Cell cell_of(const SizeClass& size_class, Vec3 point) const;
    SizeClass& class_for(double radius);
    static void link(SizeClass& size_class, std::uint32_t index);

    Space space_;
    std::size_t expected_;
    std::vector<SizeClass> classes_;
};

}  // namespace carom
