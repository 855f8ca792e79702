#pragma once

#include <deque>
#include <map>

#include "render/coloring.hpp"
#include "render/lines.hpp"

namespace carom {

/// Where some of the spheres have been, gathered from one snapshot to the next.
class Trails {
public:
    static constexpr std::size_t most_trails = 300;

    void clear() { trails_.clear(); }
    /// Follows the selected sphere and an even choice of the others. If time has gone back, it
    /// first forgets what has not happened yet.
    void extend(const Snapshot& snapshot, std::optional<std::size_t> selected,
                const DrawContext& context);
    /// Adds the trail of the selected sphere alone, if there is one, and otherwise all.
    void add_to(LineList& lines, const Coloring& coloring, const DrawContext& context) const;

private:
    struct Point {
        double time;
        Vec3 position;
        Vec3 velocity;
        bool joined;  ///< To the point before.
    };
    struct Trail {
        std::size_t place = 0;
        std::deque<Point> points;
    };

    static void append(std::deque<Point>& points, Point next, Vec3 gravity,
                       const DrawContext& context);

    std::map<std::int64_t, Trail> trails_;  ///< By id.
    std::optional<std::int64_t> selected_;
};

}  // namespace carom
