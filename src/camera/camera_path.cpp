#include "camera/camera_path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom {
namespace {

/// The mixture of two rotation matrices is a rotation about slerp's axis, times a shrinking across
/// that axis. This gives the share of slerp's way at which that rotation lies.
double share_of_mixed_matrix(double angle, double share) {
    if (angle < 1e-8) return share;
    return std::atan2(share * std::sin(angle), 1 - share + share * std::cos(angle)) / angle;
}

CameraPath::Sample sample_between(const CameraPose& from, const CameraPose& to, double share,
                                  Interpolation way) {
    CameraPath::Sample sample{from.toward(to, share)};
    if (way == Interpolation::euler) {
        sample.angles =
            EulerAngles::of(from.orientation).toward(EulerAngles::of(to.orientation), share);
        sample.pose.orientation = sample.angles->orientation();
    } else if (way == Interpolation::matrix) {
        sample.mixed_matrix =
            (1 - share) * mat3_cast(from.orientation) + share * mat3_cast(to.orientation);
        const double angle = angle_between(from.orientation, to.orientation);
        sample.pose.orientation = from.toward(to, share_of_mixed_matrix(angle, share)).orientation;
    }
    return sample;
}

/// One of `count` directions that are spread evenly, on a Fibonacci spiral.
Vec3 spread_direction(int index, int count) {
    const double z = 1 - (2 * index + 1.0) / count;
    const double around = 2 * std::numbers::pi * std::numbers::phi * index;
    return {std::sqrt(1 - z * z) * Vec2{std::cos(around), std::sin(around)}, z};
}

}  // namespace

Mat3 CameraPath::Sample::matrix() const {
    return mixed_matrix.value_or(mat3_cast(pose.orientation));
}

double CameraPath::Sample::scale() const {
    return mixed_matrix ? std::sqrt(std::max(0.0, determinant(*mixed_matrix))) : 1;
}

CameraPath::CameraPath(std::span<const Keyframe> keyframes, const CameraPose& usual) {
    for (const Keyframe& keyframe : keyframes) {
        stops_.push_back({keyframe.time,
                          {normalize(keyframe.orientation), keyframe.target.value_or(usual.target),
                           keyframe.distance.value_or(usual.distance)},
                          stops_.size()});
    }
    std::ranges::sort(stops_, {}, [](const Stop& stop) {
        return std::pair{stop.time, stop.keyframe};
    });
}

std::size_t CameraPath::stop_after(double time) const {
    const auto later = std::ranges::upper_bound(stops_, time, {}, &Stop::time);
    return std::clamp<std::size_t>(later - stops_.begin(), 1, stops_.size() - 1);
}

std::size_t CameraPath::stop_nearest(double time) const {
    if (stops_.size() == 1) return 0;
    const std::size_t next = stop_after(time);
    return time - stops_[next - 1].time < stops_[next].time - time ? next - 1 : next;
}

CameraPath::Sample CameraPath::at(double time, Interpolation way) const {
    if (time >= duration()) return {stops_.back().pose};
    if (time < stops_.front().time) return {stops_.front().pose};
    const std::size_t next = stop_after(time);
    const Stop& from = stops_[next - 1];
    if (time == from.time) return {from.pose};
    return sample_between(from.pose, stops_[next].pose,
                          (time - from.time) / (stops_[next].time - from.time), way);
}

double CameraPath::turning_rate(double time, Interpolation way) const {
    if (stops_.size() == 1 || time < stops_.front().time) return 0;
    const Stop& from = stops_[stop_after(time) - 1];
    const Stop& to = stops_[stop_after(time)];
    const double span = to.time - from.time;
    if (span == 0) return 0;
    constexpr double step = 1e-4;
    const double share = std::clamp((time - from.time) / span - step / 2, 0.0, 1 - step);
    return angle_between(sample_between(from.pose, to.pose, share, way).pose.orientation,
                         sample_between(from.pose, to.pose, share + step, way).pose.orientation) /
           (step * span);
}

Vec3 CameraPath::telling_direction() const {
    constexpr int moments = 24;
    constexpr int directions = 150;
    const double start = stops_.front().time;
    std::vector<Mat3> turns;
    for (int i = 0; i <= moments; ++i) {
        const double time = std::lerp(start, duration(), static_cast<double>(i) / moments);
        turns.push_back(at(time, Interpolation::slerp).matrix());
    }
    Vec3 best = transpose(turns.front())[2];
    double best_score = 1e-6;
    for (int i = 0; i < directions; ++i) {
        const Vec3 direction = spread_direction(i, directions);
        double score = 0;
        for (std::size_t k = 1; k < turns.size(); ++k) {
            const Vec3 from = turns[k - 1] * direction;
            const Vec3 to = turns[k] * direction;
            score += distance(from, to) * (2 + from.z + to.z);
        }
        if (score <= best_score) continue;
        best_score = score;
        best = direction;
    }
    return best;
}

}  // namespace carom
