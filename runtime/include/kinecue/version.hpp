// The release that these headers belong to.
#pragma once

#define KINECUE_VERSION_MAJOR 0
#define KINECUE_VERSION_MINOR 1
#define KINECUE_VERSION_PATCH 0
