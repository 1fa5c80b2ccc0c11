// Which processor the runtime is for. The tools of a cross build run on another, and are told.
#pragma once

#ifndef CPU_IS_AARCH64
#ifdef __aarch64__
#define CPU_IS_AARCH64 1
#else
#define CPU_IS_AARCH64 0
#endif
#endif
