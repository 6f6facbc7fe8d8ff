# frozen_string_literal: true

run RailgaugeProbe::App.load(self.class)
