/* The physics layer, its contacts and queries. */
#pragma once
