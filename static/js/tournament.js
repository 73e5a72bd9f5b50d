// A tournament's page on a player's or the host's phone.

import { followTournament } from "./tournament-live.js";

followTournament();
