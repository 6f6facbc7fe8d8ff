# frozen_string_literal: true

module RailgaugeProbe
  module Audit
    # Follows Active Record's records from the line that built their relation: whether any is read, and which of their
    # associations are then loaded one by one.
    module Records
      # Records that one `preload` could serve. It has the calls that built their relation, the latest first, and the
      # associations that lead from that relation's records to them.
      Batch = Struct.new(:sites, :path, :several)
      MOST_SITES = 4

      LOADS = Tally.new
      LAZY_LOADS = Tally.new
      # By record, for the length of a request.
      BATCHES = {}.compare_by_identity
      LOADED_BY = {}.compare_by_identity

      # Each is put in front of a class of Active Record.
      module AroundRelation
        def initialize(*)
          super
          railgauge_note_site
        end
        ruby2_keywords(:initialize) if respond_to?(:ruby2_keywords, true)

        def initialize_copy(*)
          super
          railgauge_note_site
        end

        private

        def railgauge_note_site
          site = Sites.of_relation(klass) if Records.watching?
          @railgauge_sites = [site, *@railgauge_sites].uniq.first(MOST_SITES) if site
        end

        def exec_queries(*)
          Records.relation_loading(self, @railgauge_sites.to_a) { super }
        end
      end

      module AroundAssociation
        def reader(*)
          Records.read(owner)
          @railgauge_site = Sites.of_reader(reflection.name) if Records.watching? && reflection.collection?
          super
        end

        private

        def find_target(*)
          Records.association_loading(self, [@railgauge_site].compact) { super }
        end
        ruby2_keywords(:find_target) if respond_to?(:ruby2_keywords, true)
      end

      module AroundRead
        def _read_attribute(*)
          Records.read(self)
          super
        end

        def read_attribute(*)
          Records.read(self)
          super
        end

        def attributes
          Records.read(self)
          super
        end
      end

      class << self
        def watch
          @loading = false
          associations = ::ActiveRecord::Associations
          ::ActiveRecord::Relation.send(:prepend, AroundRelation)
          associations::SingularAssociation.send(:prepend, AroundAssociation)
          associations::CollectionAssociation.send(:prepend, AroundAssociation)
          ::ActiveRecord::Base.send(:prepend, AroundRead)
        end

        def report
          {"loads" => LOADS.to_a, "lazy_loads" => LAZY_LOADS.to_a}
        end

        # What happens within a load, such as a preload, is Active Record's own doing.
        def watching?
          Session.actions && !@loading
        end

        def read(record)
          totals = LOADED_BY[record]
          totals.used = true if totals && !@loading
        end

        def relation_loading(relation, sites, &block)
          return yield unless watching?

          records, seconds = timed(&block)
          note_load(records, relation, sites, seconds)
          tag(records, sites, [], several: records.size > 1)
          records
        end

        def association_loading(association, sites, &block)
          return yield unless watching?

          target, seconds = timed(&block)
          records = [target].flatten.grep(::ActiveRecord::Base)
          scope = unwatched { association.scope } if association.klass
          note_load(records, scope, sites, seconds) if association.reflection.collection?
          batch = BATCHES[association.owner]
          if batch&.several && preloadable?(association.reflection, scope)
            note_lazy_load(records, batch, association.reflection.name.to_s, seconds)
          else
            tag(records, sites, [], several: records.size > 1)
          end
          target
        end

        private

        def timed(&block)
          forget unless @request == Session.actions
          started = Clock.now
          [unwatched(&block), Clock.now - started]
        end

        def unwatched
          @loading = true
          yield
        ensure
          @loading = false
        end

        def forget
          @request = Session.actions
          [BATCHES, LOADED_BY].each(&:clear)
        end

        # A preload would apply a limit to all owners' rows together.
        def preloadable?(reflection, scope)
          return false if reflection.scope && reflection.scope.arity != 0

          !reflection.collection? || (scope.limit_value.nil? && scope.offset_value.nil?)
        end

        def note_load(records, relation, sites, seconds)
          file, line = Sites.nearest
          return unless file

          # COUNT would give something else for these.
          countable = relation.group_values.empty? && relation.select_values.empty? && !relation.eager_loading?
          fields = {
            file: file, line: line, model: relation.klass.name, sites: sites.first(1),
            limited: !relation.limit_value.nil?, countable: countable, label: Requests.label
          }
          totals = LOADS.add(fields, seconds: seconds, rows: records.size)
          records.each { |record| LOADED_BY[record] = totals }
        end

        def note_lazy_load(records, batch, name, seconds)
          file, line = Sites.nearest
          path = batch.path + [name]
          fields = {file: file, line: line, sites: batch.sites, path: path, label: Requests.label}
          LAZY_LOADS.add(fields, seconds: seconds) if file
          tag(records, batch.sites, path, several: true)
        end

        # With all that has been preloaded for them.
        def tag(records, sites, path, several:)
          fresh = records.reject { |record| BATCHES.key?(record) }
          batch = Batch.new(sites, path, several)
          fresh.each { |record| BATCHES[record] = batch }
          loaded_for(fresh).each do |name, targets|
            tag(targets, sites, path + [name.to_s], several: targets.uniq(&:__id__).size > 1)
          end
        end

        def loaded_for(records)
          by_name = Hash.new { |all, name| all[name] = [] }
          records.each do |record|
            record.instance_variable_get(:@association_cache).to_h.each do |name, association|
              by_name[name].concat([association.target].flatten.compact) if association.loaded?
            end
          end
          by_name
        end
      end
    end
  end
end
