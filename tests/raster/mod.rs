//! Setup in hardware, and the display list that it takes.

mod lockstep;
mod random;
