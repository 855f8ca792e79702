#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace carom::test {

[[nodiscard]] std::string read_file(const std::filesystem::path& file);
[[nodiscard]] std::vector<std::string> split(const std::string& text, char separator);

/// A temporary folder, removed with all that it holds.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
        return path_ / name;
    }
    /// Returns the file's path.
    std::filesystem::path write(const std::string& name, const std::string& content);
    [[nodiscard]] std::string read(const std::string& name) const {
        return read_file(path_ / name);
    }
    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

}  // namespace carom::test
