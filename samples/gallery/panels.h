#pragma once

#include "gallery.h"
#include "panels/imgui_host.h"

/// The picker on the left; playback, parameters and statistics on the right.
void showPanels(const ImGuiHost& imgui, Gallery& gallery);
