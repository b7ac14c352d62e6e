/* Translations. */
#pragma once
