#pragma once

#include <optional>

#include "average.h"
#include "exhibit.h"

/// The scene files of a folder, of which one is playing.
class Gallery {
public:
    /// Opens the scene named `first`. Throws if the folder has no scene file.
    Gallery(mote::Window& window, const std::filesystem::path& folder, std::string_view first);

    bool isPaused = false;
    bool isSlow = false;

    Average frameTime;
    Average updateTime;
    mote::RenderStats drawn;

    /// The files' names without `.scene.yaml`, sorted.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] std::size_t current() const { return current_; }
    [[nodiscard]] Exhibit& exhibit() { return *exhibit_; }

    /// Reads the file anew, even if it is the current one.
    void open(std::size_t index);
    void openNext() { open((current_ + 1) % names_.size()); }
    void openPrevious() { open((current_ + names_.size() - 1) % names_.size()); }

    void advance(double seconds);
    void draw(mote::SceneRenderer& renderer);

private:
    mote::Window& window_;
    std::filesystem::path folder_;
    std::vector<std::string> names_;
    std::size_t current_ = 0;
    std::unique_ptr<Exhibit> exhibit_;
    std::optional<Average::Clock::time_point> lastDraw_;
};
