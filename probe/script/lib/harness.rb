# frozen_string_literal: true

# Scripts of ruby-bench require this name. Their methods are defined already; they also count on RbConfig and on this
# seed.
require "rbconfig"
Random.srand(1337)
