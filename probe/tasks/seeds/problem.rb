# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # Why a row or a step failed.
    class Problem
      LONGEST_CAUSE = 200
      # `attribute` is nil unless a validation names one.
      Complaint = Struct.new(:attribute, :text)

      attr_reader :error

      # Nil if the block went well. Seeds often `abort` in production. A guard's refusal ends the task, which is then
      # run again with the copy that it wanted.
      def self.of
        yield
        nil
      rescue Guards::Refused
        raise
      rescue StandardError, ScriptError, SystemStackError, SystemExit => error
        new(error) unless error.is_a?(SystemExit) && error.success?
      end

      def initialize(error)
        @error = error
      end

      def cause
        text = error.message.to_s.scrub.lines.first.to_s.strip.truncate(LONGEST_CAUSE)
        errors ? text : "#{error.class}: #{text}"
      end

      # They are equal for two tries that failed in the same way.
      def complaints
        @complaints ||= errors ? validation_complaints : [Complaint.new(nil, cause.gsub(/\d+/, ""))]
      end

      def past?(earlier)
        !complaints.include?(earlier.complaints.first)
      end

      private

      def errors
        error.record.errors if error.is_a?(ActiveRecord::RecordInvalid) && error.record && error.record.errors.any?
      end

      def validation_complaints
        errors.to_hash.flat_map do |attribute, messages|
          (attribute == :base) ? messages.map { |message| Complaint.new(nil, message) } : Complaint.new(attribute.to_s)
        end
      end
    end
  end
end
