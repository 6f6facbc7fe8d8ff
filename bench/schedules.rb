#!/usr/bin/env ruby
# frozen_string_literal: true

# Interleaved against isolated on the forum: how much sooner, and whether they agree on YJIT's gain.
require_relative "support/schedules"

workload = Bench::FORUM.with(actions: 200, warmup: 80)
Bench::Schedules.new(workload, [Bench::PLAIN, Bench::SAME, Bench::YJIT]).report(times_sooner: 100)
