# frozen_string_literal: true

require "test_helper"

module Railgauge
  class DataProvisionerTest < Test
    include FakeSlots

    # A kind of database that Railgauge does not know.
    class Store
      attr_reader :requests, :closed

      def initialize = @requests = []

      def handles?(request) = request.kind == "Fake database" || request.url.to_s.start_with?("fake:")

      def make_copies(request, folders:, ruby:)
        requests << [request.original, folders.map { |folder| File.basename(folder) }]
        folders.map { FakeSlots::Resource.new(request.original) }
      end

      def close = @closed = true
    end

    def setup
      @store = Store.new
    end

    def test_a_database_url_is_copied_before_any_program_runs
      slots = fake_slots("a", "b", env: {"DATABASE_URL" => "fake:shop"})
      provision(slots)
      assert_equal [["DATABASE_URL", %w[a b]]], @store.requests
      refute_same slots[0].resources["DATABASE_URL"], slots[1].resources["DATABASE_URL"]
    end

    def test_a_shared_database_is_not_copied
      provision(fake_slots("a", workload: fake_workload(shared_database: true), env: {"DATABASE_URL" => "fake:shop"}))
      assert_empty @store.requests
    end

    def test_what_one_variant_asks_for_is_copied_for_all_and_the_step_is_run_again
      slots = fake_slots("a", "b")
      result = provision(slots).retry_with_copies do
        want(slots.last, "Fake database") unless slots.last.resources["shop"]
        :done
      end
      assert_equal :done, result
      assert_equal [["shop", %w[a b]]], @store.requests
    end

    def test_a_kind_that_no_store_handles_is_refused
      slots = fake_slots("a")
      error = assert_raises(InputError) { provision(slots).retry_with_copies { want(slots.first, "Strange database") } }
      assert_equal "bench connects to a Strange database that Railgauge has no copy of", error.message
      assert_includes error.hint, "shared_database: true"
    end

    def test_a_program_that_never_stops_asking_is_refused
      slots = fake_slots("a")
      error = assert_raises(InputError) { provision(slots).retry_with_copies { want(slots.first, "Fake database") } }
      assert_equal "it asks for more than 16", error.hint
      assert_equal 16, @store.requests.size
    end

    def test_closing_stops_the_copies_and_closes_the_stores
      slots = fake_slots("a", env: {"DATABASE_URL" => "fake:shop"})
      provision(slots).close
      assert_equal [:stop], slots.first.resources["DATABASE_URL"].calls
      assert @store.closed
    end

    private

    def provision(slots)
      workload = slots.first.workload
      data = Staging::DataProvisioner.new(workload, notify: proc {}, stores: [@store])
      data.prepare(slots, files: Staging::VariantFiles.new(workload, slots.map(&:variant)))
      data
    end

    def want(slot, kind) = raise(Staging::CopyWanted.new(slot, ProbeClient::CopyRequest.new(kind:, original: "shop")))
  end
end
