#include "viewer/pictures/picture_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/translation.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

constexpr double longest_film = 3600;

struct PictureSize {
    int width;
    int height;
    const char* use;
};

constexpr std::array<PictureSize, 6> picture_sizes{{{1280, 720, tr_later("for a slide")},
                                                    {1920, 1080, tr_later("full HD")},
                                                    {3840, 2160, tr_later("for print")},
                                                    {1600, 1200, tr_later("for a column")},
                                                    {1080, 1080, tr_later("square")},
                                                    {640, 360, tr_later("for a GIF")}}};

}  // namespace

void PictureDialog::open(const Session& session) {
    problem.clear();
    light_ = light_.value_or(theme::light);
    const CameraPath& path = session.camera.path();
    if (path.duration() > 0) {
        plan_ = {FilmPlan::Camera::keyframes, std::min(path.duration(), longest_film),
                 !session.scene().view.paused};
    } else if (plan_.camera == FilmPlan::Camera::keyframes) {
        plan_ = {};
    }
}

PictureStyle PictureDialog::style() const {
    const PictureSize& size = picture_sizes.at(size_);
    return {{size.width, size.height}, light_.value_or(false), labels_};
}

Vec2 PictureDialog::preview_size() const {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const Vec2 room{std::min(em(30), window.x - em(3)),
                    std::clamp(window.y - em(21), em(5), em(17))};
    const Vec2 size = style().size;
    return max(floor(size * std::min(room.x / size.x, room.y / size.y)), 1.0);
}

PictureStyle PictureDialog::preview_style() const {
    PictureStyle small = style();
    const double width = small.size.x;
    small.size = preview_size() * static_cast<double>(ImGui::GetIO().DisplayFramebufferScale.x);
    small.least_text_scale = std::max(0.2, small.least_text_scale * small.size.x / width);
    return small;
}

void PictureDialog::show_preview(const Image& preview) {
    if (!preview_) preview_.emplace(Texture::Holds::colors);
    preview_->resize(preview.size);
    preview_->bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, preview.size.x, preview.size.y, GL_RGBA,
                    GL_UNSIGNED_BYTE, preview.pixels.data());
}

void PictureDialog::draw_preview(Widgets& widgets) const {
    const ImVec2 size = to_imgui(preview_size());
    ImGui::SetCursorPosX(std::floor(ImGui::GetCursorPosX() + (equal_width(1) - size.x) / 2));
    ImGui::Dummy(size);
    widgets.describe("picture.preview", {});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    if (preview_) canvas.AddImage(texture_id(preview_->name()), low, high);
    canvas.AddRect(low, high, theme::rule);
}

void PictureDialog::draw_style(Session& session, Widgets& widgets) {
    std::vector<std::string> sizes;
    sizes.reserve(picture_sizes.size());
    for (const PictureSize& size : picture_sizes)
        sizes.push_back(fmt::format("{} × {}, {}", size.width, size.height, tr(size.use)));
    const float width = std::min(em(4.5F), equal_width(4));
    if (widgets.choice("picture.dark", tr("Dark"), light_ == false, width, {})) light_ = false;
    ImGui::SameLine();
    if (widgets.choice("picture.light", tr("Light"), light_ == true, width, {})) light_ = true;
    ImGui::SameLine();
    size_ = widgets.pick("picture.size", sizes, size_, tr("In pixels.")).value_or(size_);

    widgets.checkbox("picture.labels", tr("Labels"), labels_,
                     tr("The title, the legend, and all else that is drawn over the scene."));
    if (!labels_) return;
    ImGui::SameLine(0, em(1));
    widgets.checkbox("picture.ball", tr("Pin the ball"), session.editor.view().pin_ball,
                     tr("With the last arc, or with the paths between the keyframes."));
    if (session.scene().view.plot == Plot::none) return;
    ImGui::SameLine(0, em(1));
    widgets.checkbox("picture.plot", tr_as("noun", "Plot"), plot_,
                     tr("The open plot, beneath the scene."));
}

void PictureDialog::draw_camera(const Session& session, Widgets& widgets) {
    using Camera = FilmPlan::Camera;
    const float width = equal_width(3);
    const auto offer = [&](Camera camera, const char* name, const char* label, const char* help) {
        const bool chosen = widgets.choice(name, label, plan_.camera == camera, width, help);
        if (chosen) plan_.camera = camera;
        return chosen;
    };
    offer(Camera::free, "film.free", tr("As I turn it"),
          tr("The film shows whatever you do to the scene meanwhile."));
    ImGui::SameLine();
    offer(Camera::turntable, "film.turntable", tr("Turntable"), tr("Once around the scene."));
    ImGui::SameLine();
    const double duration = session.camera.path().duration();
    ImGui::BeginDisabled(duration == 0);
    if (offer(Camera::keyframes, "film.keyframes", tr("Keyframes"),
              tr("Through the views that you have kept under Rotation."))) {
        plan_.seconds = std::min(duration, longest_film);
    }
    ImGui::EndDisabled();
}

void PictureDialog::draw_length(Widgets& widgets) {
    if (const auto typed = widgets.field("film.seconds", number_text(plan_.seconds), em(3.5F),
                                         tr("How long the film plays. You can stop it sooner."))) {
        const double seconds = parse_typed_number(*typed).value_or(0);
        problem.clear();
        if (seconds > 0 && seconds <= longest_film) {
            plan_.seconds = seconds;
        } else {
            problem = tr("{} is no length for a film; type seconds, up to {}", in_quotes(*typed),
                         longest_film);
        }
    }
    ImGui::SameLine();
    text(tr("seconds"), theme::dim);
    ImGui::SameLine(0, em(1));
    widgets.checkbox("film.plays", tr("Play the scene"), plan_.plays,
                     tr("Otherwise the spheres stand still."));
}

PictureDialog::Answer PictureDialog::draw(Session& session, Widgets& widgets) {
    Answer answer = Answer::none;
    if (widgets.title_bar("picture.close", tr("Picture or film"))) answer = Answer::close;
    draw_preview(widgets);
    draw_style(session, widgets);
    const char* const where = tr("Saves it in the working folder, under a new name.");
    if (widgets.choice("picture.save", tr("Save the picture"), true, equal_width(1), where))
        answer = Answer::picture;

    section(tr_as("noun", "Film"));
    draw_camera(session, widgets);
    draw_length(widgets);
    if (!problem.empty()) {
        wrapped_text(problem, theme::warning);
        widgets.describe("picture.problem", {});
    }
    const std::span<const std::string_view> extensions = film_extensions();
    for (std::size_t i = 0; extensions.size() > 1 && i < extensions.size(); ++i) {
        const std::string extension(extensions[i]);
        if (widgets.choice("film" + extension, extension.c_str(), i == format_, em(3.5F), {}))
            format_ = i;
        ImGui::SameLine();
    }
    if (widgets.choice("film.record", tr("Record the film"), true, equal_width(1), where))
        answer = Answer::film;
    return answer;
}

}  // namespace carom
