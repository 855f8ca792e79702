#include "viewer/panels/object_list.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "viewer/state/edits.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

std::string obstacle_name(const Obstacle& obstacle, std::size_t place) {
    return fmt::format(
        "{} ({})", obstacle.name.value_or(tr("Obstacle {}", place)),
        tr_scene(words_for<ObstacleShape>.at(static_cast<std::size_t>(obstacle.shape))));
}

void draw_object_list(Session& session, Widgets& widgets) {
    const std::vector<Obstacle>& obstacles = session.scene().obstacles;
    const std::size_t count = obstacles.size() + session.scene().sensors.size();
    if (!widgets.fold("fold.objects", tr("Obstacles and sensors"),
                      count ? std::to_string(count) : ""))
        return;
    std::vector<std::string> names{count > 0 ? tr("nothing") : tr("there are none")};
    for (std::size_t i = 0; i < obstacles.size(); ++i)
        names.push_back(obstacle_name(obstacles[i], i));
    for (const Sensor& sensor : session.scene().sensors)
        names.push_back(tr("Sensor {}", tr_scene(sensor.name)));
    const auto obstacle = session.selection.index_in("obstacle");
    const auto sensor = session.selection.index_in("sensor");
    const std::size_t shown = obstacle ? 1 + *obstacle
                              : sensor ? 1 + obstacles.size() + *sensor
                                       : 0;
    KeyRows::label(tr("Select"));
    if (const auto picked =
            widgets.pick("objects", names, shown, tr("Opens it in the inspector."))) {
        session.selection.clear();
        if (*picked > obstacles.size()) {
            session.selection.select({"sensor", *picked - obstacles.size() - 1});
        } else if (*picked > 0) {
            session.selection.select({"obstacle", *picked - 1});
        }
    }
    KeyRows::label(tr("Add"));
    const float width = equal_width(2);
    if (widgets.button("objects.block", tr("Block"), width, tr("In the middle of the box.")) &&
        session.frame()) {
        add_obstacle(session, NewObstacle::block, Space(session.frame()->snapshot).center());
    }
    ImGui::SameLine();
    if (widgets.button("objects.sensor", tr("Sensor"), width,
                       tr("Counts the spheres in a region.")))
        add_sensor(session);
}

}  // namespace carom
