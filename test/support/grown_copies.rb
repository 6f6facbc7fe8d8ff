# frozen_string_literal: true

require "delegate"

module Railgauge
  # For tests of `rows`: prepares an app's copies as a run does, and starts no trial.
  module GrownCopies
    Grown = Struct.new(:counts, :caveats, :notes, :answers) do
      def messages = caveats.map(&:message)

      def from_cache? = notes.grep(/from the cache/).any?
    end

    # With the forum's gems, which are compiled already.
    def write_gemfile(folder, gems)
      forum = File.read("#{ROOT}/workloads/forum/Gemfile").sub(", optional: true", "")
      write("#{folder}/Gemfile", forum + gems.map { |name| "gem #{name.inspect}\n" }.join)
      write("#{folder}/Gemfile.lock", File.read("#{ROOT}/workloads/forum/Gemfile.lock"))
    end

    # The block gets the last variant's slot, as a trial would find it, and gives the answers. `first` gets a slot once
    # the data is set up, for growths in place, which spare the copies that a whole preparation makes.
    def grow(folder, rows, first: nil, **settings)
      workload = Workload.new(name: "shop", root: File.join(scratch, folder), paths: ["/"], rows:, **settings)
      variants = %w[a b].map { |name| Variant.new(name:) }
      experiment = Experiment.new(name: "shop", workloads: [workload], variants:)
      notes = []
      Measuring::App::Driver.open(workload, experiment, notify: ->(*, **) {}) do |driver|
        notify = lambda do |note, **|
          first&.call(driver.slots.first) if note.start_with?("Growing")
          notes << note
        end
        driver.install
        driver.data.prepare(driver.slots, files: nil)
        caveats = with_own_cache { Staging::Preparation.new(driver.slots, driver.data, notify:).call }
        slot = driver.slots.last.tap(&:reset)
        Grown.new(slot.setup_from(Setup.new).rows, caveats, notes, (yield slot if block_given?))
      end
    end

    # From the start of a trial. The app loads `change` before the growth. The block gives the answers.
    def grow_in_place(slot, rows, change: "")
      slot.reset
      File.write("#{slot.root}/change.rb", change)
      workload = slot.workload.with(rows:)
      resized = SimpleDelegator.new(slot).tap { |same| same.define_singleton_method(:workload) { workload } }
      notes = []
      outcome = with_own_cache { Staging::Rows::Growth.new([resized], notify: ->(note) { notes << note }).call }
      Grown.new(outcome.counts, outcome.caveats, notes, yield)
    ensure
      slot.stop_trial
    end

    # For `change`: the app's clock is that many hours ahead.
    def hours_later(hours)
      "Time.singleton_class.prepend(Module.new { def now(**) = super + #{hours * 3600} })\n"
    end

    def with_own_cache
      before = ENV["XDG_CACHE_HOME"]
      ENV["XDG_CACHE_HOME"] = File.join(scratch, "cache")
      yield
    ensure
      ENV["XDG_CACHE_HOME"] = before
    end
  end
end
