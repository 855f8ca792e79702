#include "frames/document.hpp"

#include "io/presets.hpp"
#include "io/scene_reader.hpp"
#include "io/trajectory.hpp"

namespace carom {

Document open_document(const std::filesystem::path& source, const LoadOptions& options) {
    const std::shared_ptr<Trajectory> file = open_trajectory(source, options);
    if (!file) return {load(source, options)};
    const std::size_t frame = file->chosen_frame();
    return {file->scene_around(file->snapshot(frame)), file, frame};
}

Document open_preset(std::string_view name) {
    return {parse_scene(preset_text(name).value(), std::string(name))};
}

}  // namespace carom
