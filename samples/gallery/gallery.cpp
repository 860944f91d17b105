#include "gallery.h"

#include <iostream>

namespace {

constexpr std::string_view ending = ".scene.yaml";
constexpr double slowMotion = 0.2;

}  // namespace

Gallery::Gallery(mote::Window& window, const std::filesystem::path& folder, std::string_view first)
    : window_(window), folder_(folder) {
    std::error_code ignored;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string file = entry.path().filename().string();
        if (file.ends_with(ending) && !file.starts_with('.'))
            names_.push_back(file.substr(0, file.size() - ending.size()));
    }
    if (names_.empty()) throw std::runtime_error("there is no scene file in " + folder.string());
    std::ranges::sort(names_);
    open(static_cast<std::size_t>(std::ranges::find(names_, first) - names_.begin()) % names_.size());
}

void Gallery::open(std::size_t index) {
    current_ = index;
    isPaused = false;
    exhibit_ = std::make_unique<Exhibit>(window_, folder_ / (names_[index] + std::string(ending)));
    if (exhibit_->status) std::cout << "Showing " << names_[index] << std::endl;
    if (!exhibit_->status.diagnostics().empty()) std::cerr << exhibit_->status.message() << '\n';
}

void Gallery::advance(double seconds) {
    const Average::Clock::time_point start = Average::Clock::now();
    if (!isPaused) exhibit_->advance(isSlow ? seconds * slowMotion : seconds);
    updateTime.add(Average::Clock::now() - start);
}

void Gallery::draw(mote::SceneRenderer& renderer) {
    drawn = exhibit_->draw(renderer);
    const Average::Clock::time_point now = Average::Clock::now();
    if (lastDraw_) frameTime.add(now - *lastDraw_);
    lastDraw_ = now;
}
